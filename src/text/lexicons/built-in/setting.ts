/** Categories of time, location, people and objects. Model-labelled. */
export const SETTING = {
  // Places and distances.
  spatial: `
    abroad acre* adjacent africa african america americas area areas asia asian atlantic australia basin* border*
    brazil california canada central china cities city coast* counties countries country county distance* distant
    district* domestic* east eastern europe european footprint foreign france geograph* germany global gulf
    headquarter* india inland inside international* island* japan korea latin local locale* locally locat*
    metropolitan mexico midwest* mile miles mountain* nation nations nationwide near nearby north northeast* northern
    northwest* ocean* offshore onshore outside overseas pacific place places province* region* remote rural site sites
    south southeast* southern southwest* square suburban territor* texas town towns urban valley west western
    worldwide zone zones`,

  // Dates and durations.
  temporal: `
    after anniversary annual* april august autumn before beginning calendar century daily date dated dates day days
    deadline* decade* december duration during earlier earliest early ended ending eventual* february fiscal
    forthcoming frequent* future hour hourly hours immediate* interim january july june late later latest march
    maturities maturity meanwhile month monthly months next november october often period periodic* periods prior
    prompt promptly quarter quarterly quarters recurring schedul* season seasonal* seasons seldom semiannual*
    september since soon spring subsequent* summer temporar* thereafter time timely times timing until upcoming week
    weekly weeks when while winter year yearly years`,

  // The present, and verbs in the present tense.
  "present-concern": `
    allow allows am are believe believes competes conducts consider considers consist consists contain contains
    continue continues current currently delivers depends do does employ employs enable enables evaluate evaluates
    exist existing exists expect expects faces focuses generate generates give gives has have hold holds include
    includes intend intends is keep keeps maintain maintains make makes manage manages manufactures monitor monitors
    need needs now offer offers ongoing operate operates own owns pay pays presently provide provides receive receives
    recognize recognizes reflect reflects relies remain remains represent represents require requires seek seeks sell
    sells serve serves supports take takes today underway uses works`,

  // The past, and verbs in the past tense.
  "past-concern": `
    acquired adopted ago amounted announced approved became been began begun benefited bought brought came closed
    completed continued contributed declined decreased did drove earlier ended entered experienced expired fell former
    formerly gave generated grew had held historic* history improved included increased incurred issued kept last
    launched led lost made met occurred opened originally paid past preceding previous previously prior provided
    purchased reached realized received recognized recorded reduced reflected remained repaid reported represented
    repurchased resulted rose saw settled signed sold spent terminated took totaled was went were won`,

  // People.
  "human-interest": `
    adult adults babies baby chairman chairwoman child children citizen citizens client clients colleague* consumer*
    customer* director directors doctor* employee* engineers executive executives families family farmer* founder*
    friend* guest guests he her hers herself him himself his household* human humans individual individuals infant*
    investor investors man manager managers men neighbor* nurse nurses officer officers owner owners parents
    passenger* patient patients people person personal personnel persons physician* resident residents retiree*
    scientist* seniors shareholder* shareowner* she shopper* spouse* staff stockholder* student* subscriber* teacher*
    teammate* teen* their theirs them themselves they user users veteran* woman women worker* workforce you your yours
    yourself youth`,

  // Physical objects.
  concreteness: `
    aircraft airplane* airport* aluminum apartment* apparel batteries battery beverage* bottle* bridge bridges
    building buildings cable cables campus* car cars cash cement chip chips clothing coal coffee computer computers
    concrete container* copper corn device devices diesel dollar dollars drug drugs engine engines equipment factories
    factory farm farms fixture* food foods footwear fuel furniture gas gasoline glass gold grain home homes hospital*
    hotel* house houses inventories inventory iron laborator* land locomotive* lumber machine machinery machines meat
    merchandise metal metals milk mill mills mine mines office offices oil package packages paper phone phones
    pipeline* plant plants plastic* port ports pump pumps railcar* refiner* restaurant* rig rigs road roads rubber
    sensor* server servers shoe shoes shop shops silver smartphone* steel store stores tablet* terminal terminals
    timber tool tools tower towers tractor* trailer* truck* turbine* vaccine* valve* vehicle* vessel* wafer*
    warehouse* water wells wheat wire wires wood`,
};
