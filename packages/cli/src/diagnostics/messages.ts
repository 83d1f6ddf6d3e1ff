import { BUILD_MESSAGES } from "./build-messages.js";
import { DOCTOR_MESSAGES } from "./doctor-messages.js";
import { PINNED_MESSAGES } from "./pinned-messages.js";
import { RESIDENT_MESSAGES } from "./resident-messages.js";

/** The words for each code. The docs have a heading for each. */
export const MESSAGES = {
  ...BUILD_MESSAGES,
  ...DOCTOR_MESSAGES,
  ...PINNED_MESSAGES,
  ...RESIDENT_MESSAGES,
};
