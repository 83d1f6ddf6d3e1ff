// Turns API Extractor's model of one entry point into a page of docs/api.
import { code } from "./markdown.js";

/** The part of API Extractor's JSON model that a page needs. */
export interface ApiItem {
  kind: string;
  name?: string;
  docComment?: string;
  excerptTokens?: { text: string }[];
  members?: ApiItem[];
}

export function referencePage(specifier: string, apiPackage: ApiItem): string {
  const exports = apiPackage.members?.[0]?.members ?? [];
  const preface = `# ${specifier}\n\nThis page is generated from the source by \`npm run api\`.`;
  return `${[preface, ...exports.map(sectionFor)].join("\n\n")}\n`;
}

function sectionFor(item: ApiItem): string {
  const { description, examples } = commentOf(item);
  const parts = [`## ${item.name}`, codeBlock(signatureOf(item)), description];
  const members = (item.members ?? []).map(listItemFor);
  parts.push(members.join("\n"), ...examples.map(codeBlock));
  return parts.filter((part) => part !== "").join("\n\n");
}

function listItemFor(member: ApiItem): string {
  const signature = signatureOf(member).replace(/\s+/g, " ");
  const description = commentOf(member).description.replaceAll("\n", "\n  ");
  return description === "" ? `- ${code(signature)}` : `- ${code(signature)}: ${description}`;
}

function signatureOf({ excerptTokens = [] }: ApiItem): string {
  const declaration = excerptTokens.map(({ text }) => text).join("");
  return declaration.replace(/^(export )?(declare )?/, "").replace(/[;\s]+$/, "");
}

function commentOf({ docComment = "" }: ApiItem): { description: string; examples: string[] } {
  const text = docComment
    .replace(/^\/\*\*|\*\/\s*$/g, "")
    .replace(/^ \* ?/gm, "")
    .replace(/\{@link (.+?)\}/g, "`$1`")
    .replace(/^@deprecated\s+/m, "Deprecated: ")
    .replace(/^@param (\w+) - /gm, "`$1`: ");
  const [description = "", ...examples] = text.split(/^@example$/m).map((part) => part.trim());
  return { description, examples };
}

/** These are fragments, so they are not marked `ts`, which the manual keeps for code that compiles. */
function codeBlock(text: string): string {
  return `\`\`\`typescript\n${text}\n\`\`\``;
}
