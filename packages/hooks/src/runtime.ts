// For a program that hosts hooks itself.
export { type DecidedCall, type DispatchOptions, dispatch } from "./call/dispatch.js";
export type {
  Decision,
  DecisionDetails,
  DenyDecision,
  Fault,
  Finding,
  RawDecision,
} from "./decision/decision.js";
