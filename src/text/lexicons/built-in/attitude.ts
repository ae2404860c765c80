/** Categories of approval and disapproval. Model-labelled. */
export const ATTITUDE = {
  // Admiring descriptions.
  praise: `
    acclaim* admirable admired appealing attractive best brilliant* capable celebrated compelling competent dependable
    distinctive distinguished elegant* excellen* exceptional* exemplary experienced expert expertise extraordinary
    finest flagship foremost good great greatest healthy iconic impressive* innovative intelligent inventive
    knowledgeable leader leaders leadership leading pioneering powerful preeminent premier premium prestigious
    reliable remarkabl* renowned reputable respected robust seasoned skilled skillful* smart sophisticated stellar
    strong strongest superb* superior* talented terrific tremendous* trusted unique uniquely unmatched unparallel*
    unrival* unsurpass* valuable winning wonderful*`,

  // Positive emotion.
  satisfaction: `
    appreciative caring celebrate celebrates celebrating celebration* cheer* comfort comfortabl* confidence confident
    contented delight* eager* encouraged encouraging energized enjoy* enthusias* excited excitement exciting
    fortunate* fulfilling fun glad grateful* gratif* gratitude happier happily happiness happy heartened hopeful* love
    loved loves loyal* morale optimis* passion* pleasant pleased pleasing pleasure pride proud proudly reassur*
    relieved rewarding satisfaction satisfactor* satisfied satisfying thank thankful* thanks thrill* upbeat welcome
    welcomed welcoming wellbeing wellness`,

  // Virtues and ideals.
  inspiration: `
    accountability aspir* candor charit* citizenship compassion* courage* craftsmanship creativity culture dedication
    devotion dignity diligence diligent* empathy equality ethic* excellence fairness faith faithful* freedom
    generosity heritage honest* honor honorable honors humanitarian humility ideals ingenuity innovation inspir*
    integrity justice liberty loyalty mission missions moral morals patriot* perseverance philanthrop* principled
    professionalism pruden* purposeful quality resilience respectful* responsibility responsible responsibly safety
    steward* sustainability transparen* trustworth* truth truthful* virtue virtues vision visionary volunteer* wisdom`,

  // Fault and accusation.
  blame: `
    abus* accus* alleg* blam* breach* brib* careless* censur* collu* conspir* convicted conviction* corrupt*
    criticism* criticiz* culpab* deceiv* decept* defect defective defects deficien* defraud* dishonest* erroneous*
    error errors false falsely falsif* fault faults faulty fraud* guilt* illegal* illicit* improper* impropriet*
    inadequa* inappropriate* incompeten* indicted indictment* ineffective* infring* irresponsib* kickback* liable
    malfeasance malpractice misappropriat* misconduct misleading misled mismanage* misrepresent* misstat* mistak*
    misuse* negligence negligent* noncomplian* penaliz* poor poorly reckless* substandard unacceptabl* unauthorized
    unethical* unfair* unjust* unlawful* violat* wrong*`,

  // Misfortune and distress.
  hardship: `
    accident* adversities adversity bankrupt* burden* casualt* catastroph* collaps* contaminat* crises crisis damag*
    death deaths default defaulted defaults deficit* delinquen* depression difficult* disaster* disease* disrupt*
    distress* downturn* drought* earthquake* emergencies emergency epidemic* explosion* failure* fatal* fear fears
    fire fires flood flooding floods foreclos* furlough* hardship* harm harmed harmful harms hurricane* illness*
    impair* injur* insolven* layoff* loss losses outage* outbreak* pain painful pandemic* panic poverty recession*
    scarc* setback* shortage* shortfall* slump* spill spills storm storms strain strained strains stress stressed
    struggl* suffer* terroris* theft* tornado* tsunami* turmoil unemploy* unrest war wars wildfire* writedown*
    writeoff*`,
};
