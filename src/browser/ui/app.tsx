import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { HomePage } from "../pages/home.tsx";
import { MeasurePage } from "../pages/measure.tsx";
import { RunPage } from "../pages/run.tsx";
import { RunningPage } from "../pages/running.tsx";
import { RunsPage } from "../pages/runs.tsx";
import { ScorePage } from "../pages/score.tsx";
import { StudyPage } from "../pages/study.tsx";
import { route } from "../state/route.ts";
import { TopBar } from "./top-bar.tsx";

function Page(): JSX.Element {
  const [page, id, tab] = route.value;
  if (page === "study") return <StudyPage />;
  if (page === "running") return <RunningPage />;
  if (page === "runs") return id ? <RunPage key={id} id={id} tab={tab} /> : <RunsPage />;
  if (page === "score") return <ScorePage runId={id} />;
  if (page === "measure") return <MeasurePage />;
  return <HomePage />;
}

export function App(): JSX.Element {
  const main = useRef<HTMLElement>(null);
  // On navigation, reset the scroll position and the focus, for keyboard and screen reader users too.
  useEffect(() => {
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [route.value.slice(0, 2).join()]);
  return (
    <>
      <TopBar />
      <main ref={main} tabIndex={-1}>
        <Page />
      </main>
    </>
  );
}
