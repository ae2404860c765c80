// Words that carry no information about a firm. Model-labelled.

const GRAMMAR = `
  about above across after afterwards again against all almost along already also although always am among amongst an
  and another any anyone anything anywhere are around as at be became because become becomes becoming been before
  beforehand behind being below beside besides between beyond both but by can cannot could did do does doing done down
  during each eg either else elsewhere enough etc even ever every everyone everything everywhere few for from further
  furthermore had has have having he hence her here hers herself him himself his how however ie if in indeed instead
  into is it its itself just many may me meanwhile might more moreover most much must my myself namely neither
  nevertheless no none nonetheless nor not nothing now of off often on once only onto or other others otherwise our
  ours ourselves out over per perhaps quite rather same several shall she should since so some someone something
  sometimes somewhere still such than that the their theirs them themselves then there therefore these they this those
  though through throughout thus to together too toward towards under unless until up upon us very via was we were
  what whatever when whenever where whereas wherever whether which whichever while who whoever whom whose why will
  with within without would yet you your yours yourself yourselves`;

const HALVES_OF_CONTRACTIONS = `
  aren couldn didn doesn don hadn hasn isn ll shouldn ve wasn weren wouldn`;

const LEGAL_LINKS = `
  accordingly aforementioned foregoing hereafter hereby herein hereinafter hereof hereto hereunder herewith
  notwithstanding pursuant respectively thereafter thereby therefrom therein thereof thereon thereto thereunder
  therewith whereby wherein`;

const FORM_BOILERPLATE = `
  item items page pages contents see refer inc corp llc ltd co ii iii iv vi vii viii ix`;

const MONTHS_AND_NUMBERS = `
  january february march april june july august september october november december one two three four five six seven
  eight nine ten eleven twelve hundred hundreds thousand thousands million millions billion billions`;

export const STOP_WORDS = [GRAMMAR, HALVES_OF_CONTRACTIONS, LEGAL_LINKS, FORM_BOILERPLATE, MONTHS_AND_NUMBERS].flatMap(
  (text) => text.trim().split(/\s+/),
);
