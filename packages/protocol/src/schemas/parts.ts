import Type, { type TNull, type TSchema, type TSchemaOptions, type TUnion } from "typebox";

export function nullable<Schema extends TSchema>(
  schema: Schema,
  options?: TSchemaOptions,
): TUnion<[Schema, TNull]> {
  return Type.Union([schema, Type.Null()], options);
}

export const text = Type.String();
export const optionalText = Type.Optional(text);
export const optionalFlag = Type.Optional(Type.Boolean());
export const optionalJson = Type.Optional(Type.Unknown());

const count = Type.Optional(Type.Integer({ minimum: 0 }));

/** Token counts. Cached tokens are part of the input, and reasoning tokens part of the output. */
export const tokenUsageSchema = Type.Object({
  input_tokens: count,
  cached_input_tokens: count,
  cache_write_input_tokens: count,
  output_tokens: count,
  reasoning_output_tokens: count,
  total_tokens: count,
});
