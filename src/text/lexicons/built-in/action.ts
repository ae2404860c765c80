/** Categories of action, communication and cognition. Model-labelled. */
export const ACTION = {
  // Force and competition.
  aggression: `
    aggress* assault* attack* battl* beat boycott* captur* challenge challenged challenges clash* coerc* combat*
    compel compelled compels compete competed competes competing competition competitor* conflict* confront* conquer*
    contest* crush* cyberattack* defeat* defend* defense defenses destroy* destruct* dismantl* displac* dominat*
    eliminat* enforc* exploit* fierce* fight* forced forceful* forces forcing fought hostil* impose imposed imposes
    imposing intense intensely intensif* oppos* outcompet* overcom* overtak* penetrat* preempt* pressur* prosecut*
    push pushed pushing resist* retaliat* rival rivalry rivals seiz* slash* strike strikes sue sued suing takeover*
    threaten* undercut* vigorous*`,

  // Completion of tasks.
  accomplishment: `
    accomplish* achiev* attain* build builds built commercializ* complete completed completes completing completion*
    consummat* create created creates creating deliver delivered delivering delivers develop developed developing
    develops earn earned earns establish* exceed* execute executed executes executing execution expand* expansion*
    finaliz* finish finished fulfill fulfilled fulfills generate generated generates generating grew grow growing
    grown grows growth implement* introduc* launch* manage managed milestone* moderniz* obtain* optimiz* organize
    organized outperform* performed produce produced produces producing productiv* progress progressed reach reached
    realize realized realizing secured solve solved streamlin* strengthen* succeed* success* surpass* upgrad* win wins
    won`,

  // Speech and correspondence.
  communication: `
    advertis* advice advise advised advises announc* answer* ask asked asks broadcast* cautioned comment* communicat*
    conference* consult consultation* consulted conversation* correspondence declar* describ* description* dialogue
    disclos* discuss* email* explain* explanation* guidance inform informed informing informs inquir* letter letters
    mention* message* negotiat* noted notice notices notif* outlin* presentation* press promote promoted promoting
    promotion* propos* publication* publicity publish* question questions recommend* refer referred refers remark
    remarks replied reply report reported reporting reports request* respond* response responses said say says stated
    statement statements summariz* summary tell tells testif* testimony told warn* webcast*`,

  // Reasoning and discovery.
  cognition: `
    analy* anticipat* assess* aware awareness belief* believ* compare compares comparing comparison* conclud*
    conclusion* consider considered considering considers contemplat* decide decided decides deciding decision*
    determination* determine determines determining discover* envision* estimat* evaluat* examin* expect* explor*
    forecast* foresee* hypothe* idea ideas identif* infer inference* inferred insight* interpret* investigat* judg*
    knew know knowing knowledge known knows learn* measur* model modeled modeling models opinion* perceiv* perception*
    plan planned planning predict* reasoning reassess* reevaluat* research* review* strateg* studied studies study
    studying test tested testing tests theor* think* thought* understand* understood view viewed views`,

  // Inactivity and compliance.
  passivity: `
    abide abstain* accept accepted accepts acquiesc* affected await* ceas* comply complying conced* defer deferral*
    deferring defers delay* dependence dependent dormant experienced expire expired expires flat forbear* forgo* halt*
    idle idled idling impacted inaction inactiv* incur incurred incurs lag lagged lagging lags laps* linger* neutral
    passiv* paus* pending postpon* refrain* reliance reliant relied relies relinquish* rely relying remain remained
    remains slow slowed slower slowing slowly sluggish* stagna* stall stalled stalling standstill static stay stayed
    stays stop stopped stops subject subjected submit submitted surrender* suspend* suspension* tolerat* unaffected
    unchanged undergo* underwent wait waited waiting waits waive waived waives`,

  // Movement.
  motion: `
    accelerat* arriv* carried carry circulat* climb* decelerat* depart departed departing departs departure* downward*
    drive driven drives driving drop dropped dropping drops drove enter entered entering enters exit exited exiting
    exits fall fallen falling falls fast faster fastest fell flew flight* flow flowed flowing flows fly flying haul*
    inflow* jump* leap* migrat* momentum move moved movement* moves moving outflow* pace plummet* plung* quick* ramp*
    ran rapid* rebound* relocat* reroute* rise risen rises rising roll rolled rolling rollout* rose route routed run
    running runs shift* ship shipment* shipped shipping ships slid slide slides sliding slip slipped soar* speed*
    spike* surge surged surges surging swift* swing* traffic transfer* transit transition* transport* travel* turn
    turned turning upward*`,
};
