// The host and the database that a client is given inside an address, and not by their own options.
import { valuesOf } from "../../../model/options.js";
import { known } from "../../../model/words.js";
import type { ShellArguments, ShellOption } from "../../types.js";

const URL = /^[a-z][\w+]*:\/\/(?:[^/]*@)?(?<host>[\w.-]*)(?::\d+)?(?:\/(?<database>[\w.-]+))?/i;
const HOST = ["-h", "--host"];
const DATABASE = ["-d", "--dbname", "--database"];

/** Reads a URL such as `postgres://me@host/shop`, and settings such as `host=db dbname=shop`. */
export function optionsInAddress(given: ShellArguments): ShellOption[] {
  const addresses = [...given.operands.slice(0, 1), ...valuesOf(given, "--database", "--url")];
  return addresses.flatMap(({ text }) => {
    const url = URL.exec(text)?.groups;
    return [
      ...optionWith(HOST, url?.host || settingIn(text, "host")),
      ...optionWith(DATABASE, url?.database ?? settingIn(text, "dbname")),
    ];
  });
}

function settingIn(text: string, name: string): string | undefined {
  return new RegExp(`(?:^|[\\s?&])${name}='?([\\w.-]+)`).exec(text)?.[1];
}

function optionWith(names: string[], value: string | undefined): ShellOption[] {
  return value ? [{ names, value: known(value) }] : [];
}
