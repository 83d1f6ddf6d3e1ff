// Cmdlets that touch no file, and whose arguments are only text.

import type { ShellWord } from "../../../model/types.js";
import { printsArguments } from "../../../programs/records/variables.js";
import type { Invocation } from "../../../programs/types.js";
import { generatedName } from "../paths.js";
import { derivedWord, joinItems, narrow } from "../values.js";
import { pipedItems } from "./input.js";
import type { CmdletTable } from "./types.js";

const READ_ONLY = `ForEach-Object|foreach|% Where-Object|where|? Group-Object|group
  Measure-Object|measure Get-Unique|gu Compare-Object|compare|diff Format-Table|ft Format-List|fl
  Format-Wide|fw Format-Custom|fc
  Get-Member|gm ConvertFrom-Json ConvertFrom-Csv ConvertFrom-StringData Join-String
  Test-Path Pop-Location|popd Get-Command|gcm Get-Process|gps|ps Get-Service|gsv Get-Module|gmo
  Get-ItemProperty|gp Get-ItemPropertyValue|gpv Get-Acl Get-PSDrive|gdr Get-Alias|gal Get-Job|gjb
  Get-Variable|gv Get-ExecutionPolicy Get-NetTCPConnection Get-CimInstance|gcim Get-Host Get-Culture
  Get-TimeZone|gtz Get-Volume Get-Disk Get-Partition Start-Sleep|sleep Set-StrictMode New-TimeSpan
  Measure-Command Clear-Host|cls|clear`;

const SILENT = `Write-Error Write-Warning Write-Verbose Write-Debug Write-Information
  Write-Progress Out-Null Out-Host|oh`;

const OTHERS = `Stop-Process|spps|kill Wait-Process Receive-Job|rcjb Wait-Job|wjb Stop-Job|spjb
  Remove-Job|rjb Add-Member Test-NetConnection Test-Connection Get-Help|help|man`;

function filtered(call: Invocation): ShellWord[] | undefined {
  return pipedItems(call)?.map(narrow);
}

function selected(call: Invocation): ShellWord[] | undefined {
  const properties = call.values("-Property", "-ExpandProperty");
  if (!properties.every(({ text }) => /^(fullname|path)$/i.test(text))) return undefined;
  return call.has("-First", "-Last", "-Skip", "-SkipLast", "-Index")
    ? filtered(call)
    : pipedItems(call);
}

function asString(call: Invocation): ShellWord[] | undefined {
  const items = pipedItems(call);
  return items && [joinItems(items, "\n")];
}

/** The result is not known, but shows the text of the objects, for rules about text. */
function serialised(call: Invocation): ShellWord[] {
  const items = pipedItems(call) ?? call.operands;
  return [derivedWord(joinItems(items, "\n").text, items)];
}

export function plainCmdlets(): CmdletTable {
  return {
    [READ_ONLY]: { readOnly: true },
    [SILENT]: { readOnly: true, output: () => [] },
    [OTHERS]: { effects: () => [] },
    "Write-Host": { readOnly: true, output: () => [], actions: printsArguments },
    "Write-Output|echo|write": {
      actions: printsArguments,
      readOnly: true,
      output: (call) => (call.args.length > 0 ? call.operands : pipedItems(call)),
    },
    "Sort-Object|sort": {
      parameters:
        "Property= InputObject= Descending Unique Stable Top= Bottom= Culture= CaseSensitive",
      positions: "Property",
      readOnly: true,
      output: pipedItems,
    },
    "ConvertTo-Json ConvertTo-Csv": { readOnly: true, output: serialised },
    "Out-String": { readOnly: true, output: asString },
    "Select-Object|select": {
      parameters: `InputObject= Property= ExcludeProperty= ExpandProperty= Unique CaseInsensitive
        Last= First= Skip= SkipLast= Wait Index= SkipIndex=`,
      positions: "Property",
      readOnly: true,
      output: selected,
    },
    "New-Guid Get-Random": {
      readOnly: true,
      output: (call) =>
        call.args.length > 0 || pipedItems(call) ? undefined : [generatedName("$(New-Guid)")],
    },
    "Get-Date": {
      readOnly: true,
      output: ({ operands }) => {
        const isTimestamp =
          operands.length === 1 && /^[yMdHhmsf_-]+$/.test(operands[0]?.text ?? "");
        return isTimestamp ? [generatedName("$(Get-Date)")] : undefined;
      },
    },
    "Clear-Variable|clv Remove-Variable|rv": {
      parameters: "Name= Scope= Force",
      positions: "Name",
      effects: () => [],
    },
    "Set-Variable|sv|set New-Variable|nv": {
      parameters: "Name= Value= Scope= Force",
      positions: "Name Value",
      effects: () => [],
    },
    // The reader decides from the type whether making the object is harmless.
    "New-Object": {
      parameters: "TypeName= ComObject= ArgumentList|Args= Property= Strict",
      positions: "TypeName ArgumentList",
      readOnly: true,
    },
  };
}
