// Sentence templates for the simulated reports. {a|b} is a random choice, and an upper-case word is a placeholder.

export const INDUSTRIES = [
  {
    sic: 2834,
    trade: "Therapeutics",
    products: "vaccines|generic medicines|specialty drugs|diagnostic reagents",
    buyers: "hospitals|pharmacies|clinics",
  },
  {
    sic: 3674,
    trade: "Circuits",
    products: "memory chips|power regulators|image sensors|network processors",
    buyers: "device makers|data centers|automakers",
  },
  {
    sic: 2086,
    trade: "Beverages",
    products: "bottled waters|fruit juices|energy drinks|iced teas",
    buyers: "grocers|restaurants|wholesalers",
  },
  {
    sic: 3559,
    trade: "Machinery",
    products: "packaging lines|industrial pumps|cutting tools|conveyor systems",
    buyers: "factories|refineries|contractors",
  },
  {
    sic: 3841,
    trade: "Instruments",
    products: "surgical staplers|heart monitors|infusion pumps|dental implants",
    buyers: "surgeons|hospitals|laboratories",
  },
  {
    sic: 7372,
    trade: "Software",
    products: "payroll services|security tools|billing platforms|analytics suites",
    buyers: "banks|retailers|agencies",
  },
];

/** For each trait, the sentence templates for a high value and those for a low value. */
export interface Topics {
  routine: string[];
  quality: [string[], string[]];
  appeal: [string[], string[]];
  risk: [string[], string[]];
}

export const BUSINESS = [
  "We {design|develop|make|supply} PRODUCT and PRODUCT for BUYER in {North America|Europe|Asia|many countries}.",
  "We sell {directly|through distributors|under long contracts} to BUYER and BUYER.",
  "At year end we had about NUMBER hundred employees at {two|three|five|nine} {plants|offices|sites}.",
  "We compete on {price|service|reliability|delivery time} with {larger|smaller|foreign} suppliers of PRODUCT.",
];

export const DISCUSSION: Topics = {
  routine: [
    "Sales of PRODUCT made up NUMBER percent of {revenue|shipments|our gross profit} for the year.",
    "{Selling|Research|Administrative|Freight} expenses were NUMBER million dollars, {close to|in line with} the prior year.",
    "We recognize revenue when PRODUCT are {shipped to|accepted by|installed for} BUYER.",
    "Capital spending of NUMBER million dollars went mainly to {equipment|buildings|information systems|tooling}.",
    "Our effective tax rate was NUMBER percent, reflecting {state taxes|foreign income|research credits}.",
    "We {believe|expect|estimate} that cash on hand will meet our needs for the next {twelve|eighteen} months.",
    "Orders from BUYER are seasonal, and are usually highest in the {first|second|third|fourth} quarter.",
    "Inventories of PRODUCT are stated at the lower of cost and {market|realizable} value.",
    "We review {goodwill|receivables|warranty reserves|pension assumptions} at least once a year.",
  ],
  quality: [
    [
      "Demand for our PRODUCT was {strong|robust|excellent}, and our backlog reached a record.",
      "Margins {improved|expanded} as we {gained|won} share among BUYER.",
      "We {successfully launched|profitably introduced} new PRODUCT, which {exceeded|outperformed} our plans.",
      "Productivity gains let us {repay debt early|raise the dividend|fund growth from earnings}.",
    ],
    [
      "Demand for our PRODUCT was {weak|disappointing|poor}, and BUYER {delayed|canceled} orders.",
      "Margins {declined|deteriorated} because of {discounting|excess capacity|obsolete stock}.",
      "We recorded {an impairment|a restructuring charge|a loss} on our PRODUCT.",
      "We {lost|failed to renew} a large contract with BUYER.",
    ],
  ],
  appeal: [
    [
      "Our board has {retained an adviser|formed a committee} to review strategic alternatives.",
      "We amended the {severance|retention} agreements that apply upon a change of control.",
      "Our industry continues to consolidate, and {rivals|private buyers} have shown interest in our PRODUCT.",
    ],
    [
      "We intend to remain independent and to {acquire|invest in} smaller makers of PRODUCT.",
      "Our founders hold most of the voting stock and take a {patient|generational} view.",
    ],
  ],
  risk: [
    ["Results may {fluctuate|swing} sharply with the {uncertain|unpredictable} timing of orders for PRODUCT."],
    ["Most of our revenue is {recurring|stable|predictable}, under multiyear agreements with BUYER."],
  ],
};

export const RISKS: Topics = {
  routine: [
    "A {recession|slowdown} could reduce what BUYER spend on PRODUCT.",
    "We depend on a few suppliers for {components|raw materials|logistics}, and shortages could {delay|interrupt} deliveries.",
    "Changes in {tax|trade|environmental|privacy} laws could raise the cost of our PRODUCT.",
    "We may be unable to {attract|keep} skilled {engineers|managers|sales staff}.",
    "A {fire|flood|computer failure|strike} at one of our sites could harm our business.",
    "Others may claim that our PRODUCT infringe their {patents|trademarks}, and lawsuits are costly.",
    "Movements in {exchange|interest} rates affect the results that we report.",
    "Defects in our PRODUCT could lead to {recalls|claims|penalties} and hurt our reputation with BUYER.",
  ],
  quality: [
    ["Our rapid {growth|expansion} may strain our capacity to make PRODUCT."],
    ["We have a history of losses, and may {breach|violate} the covenants of our loans."],
  ],
  appeal: [
    [
      "Activist shareholders have urged a sale of the company, which could distract management.",
      "Our low valuation may invite an unsolicited {offer|proposal} from a larger maker of PRODUCT.",
    ],
    ["Our {staggered board|two classes of stock} could deter a bid that shareholders would favor."],
  ],
  risk: [
    ["Our share price has been highly volatile, and we rely on a single {unproven|experimental} line of PRODUCT."],
    ["Our markets are mature, and {regulated|fixed} prices limit what we can charge BUYER."],
  ],
};
