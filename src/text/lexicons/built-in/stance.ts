/** Categories of certainty and point of view. Model-labelled. */
export const STANCE = {
  // Numbers, sums and measures.
  numerical: `
    aggregate aggregated aggregating amount amounted amounting amounts average averaged averages averaging billion
    billions calculat* computation* computed count counted counts decimal* digit digits divided double doubled doubles
    doubling dozen dozens eight eighteen eighth eighty eleven fifteen fifth fifty first five forty four fourteen
    fourth fraction* half halves hundred hundreds increment* median million millions minus multipl* nine nineteen
    ninety ninth number numbers numeric* one percent* plus proportion* quadrupl* quantif* quantit* ratio ratios
    rounded rounding second seven seventeen seventh seventy six sixteen sixth sixty subtotal* subtract* sum sums tally
    ten tenth third thirds thirteen thirty thousand thousands three total totaled totaling totalled totalling totals
    trillion trillions triple tripled tripling twelve twenty twice two zero`,

  // Hedges and hesitation.
  ambivalence: `
    almost ambigu* apparent* appear appeared appears approximat* arguabl* assum* conceivabl* conditional* contingent
    could debatable depend depending depends doubt* generally guess* hesita* imprecis* inconclusive* indetermin*
    inexact likely may maybe might mixed nearly occasional* ordinarily partially partly perhaps possibilit* possibl*
    potential potentially preliminar* presum* probabl* provisional* questionable relatively reluctan* roughly seem
    seemed seeming* seems somehow sometimes somewhat suggest suggested suggests suppos* tend tended tends tentativ*
    typically uncertain* unclear* undecided undetermined unlikely unsure usually vague* whether`,

  // First-person references. A firm refers to itself as "we".
  "self-reference": `
    company me my myself our ours ourselves registrant us we`,

  // Unqualified assertion and resolve.
  tenacity: `
    always am are assured be been being binding certainly clearly commitment committed confident confidently continue
    continued continues continuing dedicated definitely definitive* determined did disciplined does endur* evident
    evidently firmly had has have indeed inevitabl* insist* irrevocabl* is maintain maintained maintains must
    persever* persist persisted persistent* persists relentless* remain remained remains resolute* resolve shall
    steadfast* sure surely sustain sustained sustains unconditional* undoubted* unquestion* unwavering* was were will`,

  // Generalisations that ignore differences.
  leveling: `
    absolute* across alike all altogether always any anybody anyone anything anywhere blanket broadly companywide
    complete completely comprehensively consistently constantly each entire entirely entirety equally every everybody
    everyone everything everywhere exclusively full fully globally identical* invariabl* irrespective most only
    outright overall permanent* regardless solely substantially systemwide throughout totally unanimous* uniform*
    universal* utterly virtually whatever whenever wherever whichever whoever whole wholly widely widespread worldwide`,

  // Negation.
  denial: `
    absence absent aren baseless cannot couldn denial* denied denies deny denying didn disavow* disclaim* doesn don
    hadn hasn haven immaterial* impossib* inability inapplicable insignificant* insufficien* invalid* isn lack lacked
    lacking lacks meritless negate negated negates negligible neither never nil no nobody non none nonexistent nor not
    nothing nowhere refus* reject* shouldn unable unavailab* unfounded untrue unwilling* void wasn weren without
    wouldn`,

  // The most frequent English function words.
  familiarity: `
    about above after against also among an and as at because before below between both but by down during either for
    from here how if in into it its more of off on onto or other out over per same since so some such than that the
    then there these this those through to under until up upon via what when where which while who whom whose why with
    within`,
};
