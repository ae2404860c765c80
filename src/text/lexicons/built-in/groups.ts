/** Categories of group membership and separation. Model-labelled. */
export const GROUPS = {
  // Collective nouns.
  collectives: `
    administration affiliates agencies agency alliance alliances army assembly association* audience* board boards
    bureau* class classes coalition* commission committee* communities community companies conglomerate* congress
    consortium* corporation corporations council* crew crews department* division divisions economies economy
    enterprise enterprises family federation* firms fleet fleets government governments group groups industries
    industry institution institutions league* legislature* management market markets membership* military network
    networks organization organizations panel panels parliament* pool pools population* portfolio* public sector
    sectors segment segments senate societies society staff subsidiaries syndicate* team teams union unions workforce`,

  // Norms, fundamentals and consensus.
  centrality: `
    accepted accordance backbone baseline basic basically benchmark* central centraliz* common commonly compliance
    compliant conform* consistency consistent conventional* core cornerstone customarily customary dominant essential*
    established foundation* framework* fundamental* general guideline* inherent* integral intrinsic* key main mainly
    mainstream major majority norm normal normaliz* normally norms orderly ordinary policies policy predictable
    predominant* prevailing prevalent primarily primary principal principally principle principles procedure*
    protocol* recurring regular regularly routine* rule rules stable standard standardiz* standards steady systematic*
    tradition* typical underlying uniform usual`,

  // Agreement and goodwill between parties.
  rapport: `
    acceptable acceptance accommodat* accord affinity affirm* agree agreeable agreed agreeing agreement agreements
    agrees align* allegiance amicabl* approv* assent* compatib* compromise conciliat* concur concurred concurrence
    concurs congru* consensus consent* cordial* devoted endors* equitabl* friendly harmon* likeminded longstanding
    loyal loyalty mutual* pledge pledged promise promised rapport ratif* reaffirm* receptive reciproc* reconciled
    relations relationship* respected settle settled settlement* solidarity sympath* toleran* trusted trusting
    unanimous* understanding welcomed willing*`,

  // Working together.
  cooperation: `
    affiliation* aid aided alliance* allied allies ally assist* associate associates collaborat* collective*
    combination* combine combined combining complement* connecting connects consortium* contractor* contribute contributes
    contributing cooperat* coordinat* cosponsor* donat* engage engagement* exchange exchanged facilitat* franchisee*
    help helped helping helps integrate integrated integrating integration* interconnect* interoperab* involve
    involvement join joined joining joins joint jointly liaison licensee* licensor* link linked mentor* merge merged
    merger mergers merging outsourc* participat* partner* pooled pooling shared sharing sponsor* subcontract*
    supplier* support supported supporting supportive supports syndicat* synerg* teaming teamwork together unified
    unify unite vendor*`,

  // Difference and variety.
  diversity: `
    abnormal* alternat* anomal* array assort* atypical* bespoke breadth broad broaden* broader contrary contrast*
    custom customiz* deviat* differ* discrepan* disparate disparit* dissimilar distinct diverg* divers* exception
    exceptions fragmented heterogen* hybrid inconsisten* individualiz* irregular* miscellaneous mix mixed mixture
    multifaceted multiple niche nonrecurring nonstandard nontraditional novel numerous outlier* personaliz* range
    ranges ranging rare rarely special specializ* specialty spectrum sundry tailor* uncommon unconventional unequal*
    uneven* unique unlike unprecedented unusual* variability variable variance* variant* variation* varied varies
    varieties variety various vary varying`,

  // Exclusion and isolation.
  exclusion: `
    abandon* alone apart ban banned bans bar barred barrier* block blockade* blocked blocking cancel* carve* closure*
    confidential* debar* deconsolidat* delist* detach* disallow* disconnect* discontinu* discriminat* dismiss*
    disposal* dispose disposed disposing disposition* disqualif* divest* embargo* evict* except exclud* exclusion*
    exclusiv* expel* forbid* ineligib* isolat* lockdown* lockout* nonaffiliate* omission* omit* oust* outsider*
    preclud* private privately prohibit* proprietary quarantin* remov* rescind* resign* restrict* revoc* revok*
    sanction* secret* segregat* separat* sever severance severed shutdown* sole spinoff* split spun standalone
    terminat* unaffiliated unrelated withdraw* withdrew withh*`,

  // Freedom to choose and to act.
  liberation: `
    adaptab* agile agility allow allowed allowing allows authoriz* autonom* bold boldly choice choices choose chooses
    choosing chose chosen decentraliz* deregulat* discretion* ease eased easing elect elected elective elects empower*
    enabl* entitle* entrepreneur* exempt* experiment* flexib* forgiv* free freed freedom* freeing freely independen*
    initiative initiatives latitude leeway liberaliz* liberat* liberty lift lifted lifting loosen* nimble open openly
    opportunistic* optional* permissible permission* permit permits permitted permitting relax* release released
    releases releasing relief relieve* unconstrained unencumbered unfettered unleash* unlimited unlock* unregulated
    unrestricted voluntar* waiver*`,
};
