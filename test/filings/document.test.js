import t from "tap";
import { extractSimulated, buildPassage, TABLE } from "../support/simulated-filings.js";

const extractText = async (source) => (await extractSimulated(source)).text;

t.test("extracts the visible text of HTML", async (t) => {
  for (const [html, text] of [
    ["<p>one\n  two</p><P>three<BR>four</P>", "one two\n\nthree\nfour"],
    ["<p>in<b>sepa</b><font size=2>rable</font></p>", "inseparable"],
    ["<p>R&amp;D &#147;x&#148; &#x2014; &eacute;&NBSP;AT&T &bogus; &#0;&#99999999999;</p>", "R&D “x” — é AT&T &bogus;"],
    ["<p>soft&shy;ly 1 < 2</p>", "softly 1 < 2"],
    ['<p title="a > b">quoted</p>', "quoted"],
    ["<title>no</title><style>p {}</style><p>yes<!-- <p>no</p> --></p><script>no</script>", "yes"],
    ['<div style="DISPLAY: none"><div>no</div>no</div><p>yes</p>', "yes"],
    ["<div><ix:header><ix:hidden>no</ix:hidden></ix:header><ix:nonFraction>yes</ix:nonFraction></div>", "yes"],
    ['<p>one<div style="display:none">never closed', "one\n\nnever closed"],
    ["<p>one <font size=2 <b>two</b><!-- never closed <p>three", "one two\n\nthree"],
    ["<table><tr><td><p>•</p></td><td><p>A list is kept.</p></td></tr></table>", "• A list is kept."],
  ]) {
    t.equal(await extractText(html), text, html);
  }
});

t.test("preserves the lines of plain text and removes EDGAR's tags", async (t) => {
  const text = ["a <b and p> 1", "wraps", "", "    12", "<PAGE>   13", "next page"];
  for (const ending of ["\n", "\r\n", "\r\r\n", "\r"]) {
    t.match(await extractText(text.join(ending)), /^a <b and p> 1\nwraps\n\nnext page$/, JSON.stringify(ending));
  }
  const [before, after] = buildPassage("x", 1);
  const table = ["<TABLE>", "<CAPTION>", "In millions", "<S>   <C>", ...TABLE, "</TABLE>"].join("\n");
  t.equal(await extractText([before, table, after].join("\n\n")), `${before}\n\n${after}`);
});

t.test("decodes stray Windows-1252 bytes", async (t) => {
  t.equal(await extractText(Buffer.from("<p>Management\x92s caf\xe9</p>", "latin1")), "Management’s café");
});

t.test("rejects non-filings with an error that names the file", async (t) => {
  await t.rejects(extractSimulated("%PDF-1.7 and so on"), /simulated.txt: it is not text or HTML/);
  await t.rejects(extractSimulated(Buffer.from("<p>UTF-16</p>", "utf16le")), /not text or HTML in UTF-8/);
  await t.rejects(extractSimulated("<h1>Your Request Originates from an Undeclared Automated Tool</h1>"), /block page/);
  await t.rejects(extractSimulated("a\n".repeat(2_000_001)), /more than 2000000 lines/);
});
