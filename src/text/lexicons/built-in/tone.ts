/** Categories of positive tone, negative tone and uncertainty. Model-labelled. */
export const TONE = {
  // Good results and prospects.
  optimism: `
    accomplish* accretive achiev* advancement* advantage advantaged advantageous* advantages attain* attractive*
    benefited benefiting benefitted benefitting best better bolster* boom booming boost* breakthrough* bright brighter
    buoyan* compelling confident delight* dependable desirable durable efficien* encouraged encouraging enhanc* enjoy*
    enthusias* exceeded exceeding excel excelled excellen* excels exceptional* excited exciting favorabl* favourabl*
    flourish* fortunate* gain gained gaining gains good great greatest grew healthier healthy ideal impressive*
    improv* innovat* leadership lucrative momentum opportunit* optimis* outpac* outperform* pleased positive
    positively premier profitab* progress progressed progressing promising prosper* proud rebound* recovered
    recovering resilien* resurgen* revitaliz* reward rewarded rewarding robust satisfied soar* solid solidif*
    stability stabiliz* stable steady stellar strength strengthen* strengths strong stronger strongest succeed
    succeeded succeeds success successes successful* superior surpass* tailwind* thriv* tremendous* turnaround
    unmatched unparallel* upbeat upside upswing upturn* valuable vibrant win winner* winning wins won`,

  // Bad results and prospects.
  pessimism: `
    abandon* adverse adversely adversit* alleg* bad badly bankrupt* bleak bottleneck* breach* burden* canceled
    cancellation* cancelled catastroph* challenging closure* collaps* complain* concern concerned concerns
    contraction* costly crises crisis curtail* cutback* damag* dampen* declin* default defaulted defaults defect
    defective defects deficien* deficit* delay* delinquen* delist* depress* deteriorat* detriment* difficult*
    diminish* disadvantag* disappoint* disaster* disput* disrupt* distress* doubtful downgrad* downside downsiz*
    downturn* drag erod* erosion exacerbat* fail failed failing fails failure* falter* fell foreclos* fraud* hamper*
    harm harmed harmful harming harms headwind* hinder* hurt* impair* imped* inability inadequa* ineffective*
    inefficien* insolven* insufficien* interrupt* jeopardiz* lackluster lawsuit* layoff* litigation lose loses losing
    loss losses lost misconduct missed misstat* negative negatively noncomplian* nonperform* obsole* outage*
    overcapacity overrun* oversupply penalt* pessimis* plummet* plung* poor poorer poorly problem* recall recalled
    recalls recession* restate restated restatement* restructur* setback* severe severely shortage* shortfall* shrank
    shrink* shutdown* slowdown* slowed slower slowing sluggish* slump* soften* softer softness stagna* strain strained
    struggl* suffer* suspend* threat* troubl* turmoil unable underperform* unfavorabl* unfavourabl* unfortunate*
    unprofitab* unsatisfactor* unsuccessful* unsustainab* violat* weak* worse worsen* worst writedown* writeoff*`,

  // Exposure to uncertainty.
  risk: `
    abrupt* ambigu* caution cautionary cautious* chance chances contingen* cyclical* danger* doubt doubts erratic*
    exposed exposes exposing exposure* fluctuat* hazard* indetermin* instabilit* jeopard* likelihood peril*
    precarious* probabilit* risk risked riskier riskiest riskiness risking risks risky sensitivities sensitivity shock
    shocks speculat* sudden* susceptib* swings threat threats turbulen* unanticipated uncertain* unclear underinsured
    unexpected* unforese* unhedged uninsured unknown unknowns unplanned unpredictab* unproven unquantif* unreliab*
    unresolved unsettled unstable untested variability volatil* vulnerab*`,
};
