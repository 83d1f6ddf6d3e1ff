export { type DecisionQuery, type DecisionStream, readDecisions } from "./read.js";
export { DECISION_OUTCOMES, type DecisionOutcome, type DecisionRecord } from "./record.js";
