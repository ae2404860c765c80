export { bayesWeights } from "./bayes";
export {
  descentInit,
  descentPasses,
  descentSetOptions,
  descentStep,
  descentWeights,
  descentWorkspaceBytes,
} from "./coordinate-descent";
export { blockNewtonInit, blockNewtonSelect, blockNewtonStep, blockNewtonGetWorkspaceBytes } from "./block-newton";
export { dualGetIntercept } from "./dual";
export { rankingLossInit, rankingLossGetWorkspaceBytes } from "./ranking-loss";
export {
  primalComputeDirection,
  primalInit,
  primalStep,
  primalUseLogistic,
  primalUseRankingLoss,
  primalUseWhitener,
  primalGetWorkspaceBytes,
} from "./primal";
export { smoInit, smoSelect, smoStep, smoGetWorkspaceBytes } from "./smo";
export { getWhitenerBytes } from "./whitener";
export { workingSetGetIterationCount } from "./working-set";
