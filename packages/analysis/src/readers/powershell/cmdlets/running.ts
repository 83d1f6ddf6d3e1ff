// Cmdlets that download, start processes or run code.

import { anyWord, known } from "../../../model/words.js";
import { doing } from "../../../programs/records/family.js";
import type { Invocation, NestedCommand, ProgramEffect } from "../../../programs/types.js";
import { splitCommandLine } from "../command-line.js";
import { joinItems } from "../values.js";
import { CONFIRMATION, inputText, literalPaths } from "./input.js";
import type { CmdletTable } from "./types.js";

const WEB = `Uri= Method= Headers= Body= Form= ContentType= InFile= OutFile= PassThru Resume
  UseBasicParsing UserAgent= WebSession= SessionVariable|SV= Credential= UseDefaultCredentials
  Authentication= Token= Certificate= SkipCertificateCheck SkipHttpErrorCheck DisableKeepAlive
  ConnectionTimeoutSeconds|TimeoutSec= OperationTimeoutSeconds= MaximumRedirection=
  MaximumRetryCount= RetryIntervalSec= Proxy= NoProxy`;

/** The effects of a cmdlet that reads the files of some parameters and writes those of others. */
function transfers(read: string[], written: string[]): (call: Invocation) => ProgramEffect[] {
  return (call) => [
    ...literalPaths(call, ...read).map((file): ProgramEffect => ({ kind: "read", file })),
    ...literalPaths(call, ...written).map((file): ProgramEffect => ({ kind: "write", file })),
  ];
}

/** With no destination, BITS saves each file in the current folder, under its own name. */
function savesTransfer(call: Invocation): ProgramEffect[] {
  if (call.has("-Destination")) return transfers([], ["-Destination"])(call);
  const sources = call.values("-Source").filter((source) => source.known);
  return sources.map(({ text }) => ({
    kind: "write",
    file: known(text.split(/[\\/]/).at(-1) ?? ""),
  }));
}

function startsProcess(call: Invocation): NestedCommand[] {
  if (call.has("-WhatIf")) return [];
  // The arguments are joined with spaces and no quotes, and the program splits them again.
  const args = splitCommandLine(joinItems(call.values("-ArgumentList"), " "));
  const words = [call.value("-FilePath") ?? anyWord(""), ...args];
  const nested: NestedCommand = { words, folder: literalPaths(call, "-WorkingDirectory")[0] };
  return call.isUncertain ? [nested, { opaque: "its parameters come at run time" }] : [nested];
}

/** The reader follows a block that is written out. One from elsewhere may hold anything. */
function runsBlock(call: Invocation): NestedCommand[] {
  const isWrittenOut = call.values("-ScriptBlock").some(({ text }) => text.startsWith("{"));
  return isWrittenOut || call.has("-FilePath")
    ? []
    : [{ opaque: "the code that it runs comes at run time" }];
}

export function runningCmdlets(): CmdletTable {
  const actions = doing({ kind: "downloads" });
  const web = {
    actions,
    parameters: WEB,
    positions: "Uri",
    effects: transfers(["-InFile"], ["-OutFile"]),
  };
  return {
    "Invoke-WebRequest|iwr|curl|wget Invoke-RestMethod|irm": web,
    "Start-BitsTransfer": {
      parameters: "Source= Destination= TransferType= Asynchronous",
      positions: "Source Destination",
      effects: savesTransfer,
      actions,
    },
    "Start-Process|saps|start": {
      parameters: `FilePath|PSPath|Path= ArgumentList|Args= Credential|RunAs= WorkingDirectory=
        LoadUserProfile|Lup NoNewWindow|nnw PassThru RedirectStandardError|RSE= Verb= WindowStyle=
        RedirectStandardInput|RSI= RedirectStandardOutput|RSO= Wait UseNewEnvironment Environment=
        ${CONFIRMATION}`,
      positions: "FilePath ArgumentList",
      runs: startsProcess,
      effects: transfers(
        ["-RedirectStandardInput"],
        ["-RedirectStandardOutput", "-RedirectStandardError"],
      ),
    },
    "Invoke-Expression|iex": {
      parameters: "Command=",
      positions: "Command",
      runs: (call) => [{ script: inputText(call, "-Command"), language: "powershell" }],
    },
    "Invoke-Command|icm Start-Job|sajb Start-ThreadJob": {
      parameters: "ScriptBlock|Command= FilePath= ArgumentList|Args= InputObject=",
      positions: "ScriptBlock",
      runs: runsBlock,
    },
    "Set-Alias|sal New-Alias|nal Import-Alias|ipal": {
      runs: () => [{ opaque: "an alias changes what a name runs" }],
    },
  };
}
