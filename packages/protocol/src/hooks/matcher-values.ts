export const SESSION_SOURCES = ["startup", "resume", "clear", "compact", "fork"] as const;
export const SESSION_END_REASONS = ["other"] as const;
export const COMPACT_TRIGGERS = ["manual", "auto"] as const;
