// Programs that download files or send them to another machine.
import type { Exclusions, ProgramAction } from "../../model/action.js";
import type { ShellWord } from "../../model/types.js";
import { concatenate, hasUnknownPiece, known } from "../../model/words.js";
import type { CommandRecord, Invocation, ProgramEffect } from "../types.js";
import { emptiesStore } from "./clouds/storage.js";
import { exposesFiles } from "./credentials.js";
import {
  deleting,
  HERE,
  inFolder,
  mentioning,
  possibleWrites,
  reading,
  SOME_INSIDE,
  valuesAfter,
  writing,
  writingOutput,
} from "./effects.js";
import { doing, type Family, helpersIn } from "./family.js";
import { hasAnywhere, withCommands } from "./subcommands.js";

const DOWNLOADS: ProgramAction = { kind: "downloads" };

export const TRANSFERS: Family = {
  curl,
  wget,
  "wget2 fetch curlie aria2c lwp-request lynx nc ncat socat": () => ({ actions: doing(DOWNLOADS) }),
  "http|https xh|xhs": () => ({
    actions: doing(DOWNLOADS),
    options: "o|output= a|auth= d|download",
    effects: (call) => [
      ...reading(valuesAfter(/^[\w-]*:?=?@/, call.operands)),
      ...writingOutput(call.value("--output")),
    ],
  }),
  scp: () => ({
    options: "r c= D= F= i= J= l= o= P= S= X=",
    runs: helpersIn("-S"),
    effects: (call) => copyEffects(call, call.has("-r")),
    actions: (call) => sending(call, call.has("-r") ? { patterns: [] } : undefined),
  }),
  rsync,
  rclone,
  "smbclient rpcclient smbget smbcacls smbtree": () => ({
    options: "U|user= W|workgroup= c|command= I|ip-address= p|port= password=",
    secrets: (call) => valuesAfter(/^[^%]*%/, call.values("--user")),
  }),
};

function curl(): CommandRecord {
  return {
    options: `o|output= O|remote-name remote-name-all J|remote-header-name output-dir= create-dirs
      d|data= data-ascii= data-binary= data-raw= data-urlencode= json= url-query= F|form=
      form-string= T|upload-file= H|header= K|config= b|cookie= c|cookie-jar=> D|dump-header=> trace=>
      trace-ascii=> stderr=> etag-save=> etag-compare=< libcurl=> hsts=> alt-svc=> ssl-sessions=>
      X|request= u|user= A|user-agent= e|referer= x|proxy=
      w|write-out= m|max-time= connect-timeout= retry= retry-delay= r|range= C|continue-at= E|cert=
      key= cacert= url= resolve= proto= unix-socket= z|time-cond= s|silent S|show-error f|fail
      L|location k|insecure I|head i|include G|get v|verbose compressed P|ftp-port= Q|quote=
      Y|speed-limit= y|speed-time= t|telnet-option= netrc netrc-file= aws-sigv4= capath= ciphers=
      connect-to= interface= limit-rate= max-filesize= max-redirs= noproxy= proxy-header=
      retry-max-time= request-target= socks5= socks5-hostname= tls-max=
      U|proxy-user= oauth2-bearer= pass=`,
    secrets: (call) => [
      ...call.values("--user", "--proxy-user").map(passwordIn),
      ...call.values("--oauth2-bearer"),
      ...valuesAfter(/^[^=]*=/, call.values("--cookie")),
    ],
    actions: doing(DOWNLOADS),
    effects: (call) => [
      ...reading(uploadsOfCurl(call)),
      ...downloadsOfCurl(call),
      ...possibleWrites(call, call.operands),
    ],
  };
}

/** The password in `name:password`. A key with no password stands in the place of the name. */
function passwordIn(login: ShellWord): ShellWord {
  const [password] = valuesAfter(/^[^:]*:(?=.)/, [login]);
  if (password) return password;
  return login.known && login.text.endsWith(":") ? known(login.text.slice(0, -1)) : known("");
}

function urlsOf(call: Invocation): ShellWord[] {
  return [...call.operands, ...call.values("--url")];
}

function uploadsOfCurl(call: Invocation): ShellWord[] {
  const data = call.values("--data", "--data-ascii", "--data-binary", "--json", "--header", "-w");
  const fields = valuesAfter(/^[^=]*=[@<]/, call.values("--form"));
  return [
    ...valuesAfter("@", data),
    ...valuesAfter(/^[^=@]*@/, call.values("--data-urlencode", "--url-query")),
    // A field may go on with `;type=…`.
    ...fields.map((file) => (file.known ? known(file.text.replace(/;.*|"/gs, "")) : file)),
    ...call.values("--upload-file", "--config").filter(({ text }) => text !== "."),
    ...call.values("--cookie").filter(({ text }) => !text.includes("=")),
    ...valuesAfter("file://", urlsOf(call)),
  ];
}

function downloadsOfCurl(call: Invocation): ProgramEffect[] {
  const folder = call.value("--output-dir");
  const outputs = call.values("--output").filter(({ text }) => text !== "-");
  const effects = writing(outputs.map((file) => inFolder(folder, file)));
  if (!call.has("--remote-name", "--remote-name-all")) return effects;
  return [...effects, ...savingByName(urlsOf(call), folder, call.has("--remote-header-name"))];
}

/** The files of downloads that are named after their URLs, or as the server says. */
function savingByName(
  urls: ShellWord[],
  folder: ShellWord | undefined,
  isNamedByServer: boolean,
): ProgramEffect[] {
  return urls.flatMap((url) => {
    const end = url.known ? url.text.replace(/^\w+:\/\//, "") : (url.suffix ?? "");
    const [, ...parts] = end.replace(/[?#].*/s, "").split("/");
    const name = parts.at(-1);
    if (!name || isNamedByServer) return writing(folder ?? HERE, SOME_INSIDE);
    return writing(inFolder(folder, known(name)));
  });
}

function wget(): CommandRecord {
  return {
    options: `O|output-document= P|directory-prefix= o|output-file= a|append-output= i|input-file=
      post-file= body-file= post-data= body-data= method= header= user= password= U|user-agent=
      t|tries= T|timeout= w|wait= e|execute= l|level= A|accept= R|reject= save-cookies=
      load-cookies= q|quiet c|continue r|recursive m|mirror n= spider content-disposition
      config=< rejected-log=> hsts-file=> progress= limit-rate= cut-dirs= referer= http-user=
      http-password= connect-timeout= read-timeout= waitretry= certificate= private-key= ca-certificate=
      B= Q= D= I= X=`,
    actions: doing(DOWNLOADS),
    effects: (call) => {
      const effects = [
        ...reading(call.values("--post-file", "--body-file", "--input-file")),
        ...writingOutput(call.values("-O", "-o", "-a", "--save-cookies")),
        ...possibleWrites(call, call.operands),
      ];
      if (call.has("--output-document", "--spider")) return effects;
      const urls = [...call.operands, ...call.values("--input-file")];
      const hasOtherNames = call.has("-r", "-m", "-i", "--content-disposition");
      return [...effects, ...savingByName(urls, call.value("--directory-prefix"), hasOtherNames)];
    },
  };
}

function isLocal({ text }: ShellWord): boolean {
  return !/^:?[^/:]{2,}:/.test(text) || /^\$\{[^}]*:/.test(text);
}

/** A copy in which any of the paths may be on another machine, as `host:path` is. */
function copyEffects(
  { operands }: Pick<Invocation, "operands">,
  recursive: boolean,
): ProgramEffect[] {
  const destination = operands.at(-1);
  const sources = operands.slice(0, -1);
  if (!destination) return [];
  if (sources.length === 0 && destination.splits) return mentioning(destination);
  const reads = reading(sources.filter(isLocal), { recursive });
  if (!isLocal(destination)) return reads;

  const writes = sources.flatMap((source) => {
    if (source.text.endsWith("/")) {
      // The folder may hold more by the time of the copy than it holds on disk now.
      const unseen = writing(destination, { recursive, covers: "some" });
      if (!isLocal(source)) return unseen;
      return [
        ...unseen,
        ...writing(destination, { recursive, sources: [source], placement: "onto" }),
      ];
    }
    const [path = source] = isLocal(source) ? [] : valuesAfter(/^[^:]*:/, [source]);
    const isFolder = sources.length > 1 || destination.text.endsWith("/");
    return writing(destination, {
      recursive,
      sources: [path],
      placement: isFolder ? "inside" : undefined,
    });
  });
  return [...reads, ...writes];
}

/** The action of a copy that goes to another machine. With `exclusions`, it takes in folders. */
function sending({ operands }: Invocation, exclusions?: Exclusions): ProgramAction[] {
  const destination = operands.at(-1);
  if (!destination || isLocal(destination)) return [];
  return [{ kind: "sends", files: operands.slice(0, -1).filter(isLocal), exclusions }];
}

function exclusionsOfRsync(call: Invocation): Exclusions {
  const patterns = call.options.flatMap(({ names, value }) => {
    if (!value) return [];
    if (names.includes("--exclude")) return [value.text];
    if (names.includes("--include")) return [`!${value.text}`];
    const [, sign, pattern] = /^(-|\+|exclude|include)[ _](.+)/.exec(value.text) ?? [];
    if (!names.includes("--filter") || !pattern) return [];
    return [sign === "-" || sign === "exclude" ? pattern : `!${pattern}`];
  });
  return {
    // To rsync, the first pattern that matches counts.
    patterns: patterns.reverse(),
    lists: call.values("--exclude-from").map(({ text }) => text),
    usesGitignore: call.values("--filter").some(({ text }) => text.endsWith(".gitignore")),
    syntax: "--exclude=NAME",
  };
}

function rsync(): CommandRecord {
  const deletions =
    "--del --delete-before --delete-during --delete-delay --delete-after --delete-excluded".split(
      " ",
    );
  return {
    options: `a|archive r|recursive n|dry-run list-only v|verbose z|compress delete
      ${deletions.join(" ")} remove-source-files e|rsh= f|filter= exclude= include= exclude-from=<
      include-from=< files-from=< rsync-path= chmod= chown= link-dest= backup-dir= b|backup suffix=
      log-file=> write-batch=> only-write-batch=> read-batch=< password-file= bwlimit= timeout= port=
      max-size= min-size= T|temp-dir= B|block-size= M|remote-option= info= debug= stderr= out-format=
      log-file-format= partial partial-dir= compare-dest= copy-dest= max-delete= max-alloc=
      modify-window|-@= contimeout= compress-level|zl= compress-choice|zc= skip-compress= c|checksum
      checksum-choice|cc= checksum-seed= usermap= g|group groupmap= copy-as= address= sockopts=
      outbuf= stop-after= stop-at= protocol= iconv= progress stats`,
    implies: {
      "--archive": "--recursive",
      ...Object.fromEntries(deletions.map((option) => [option, "--delete"])),
    },
    runs: helpersIn("--rsh"),
    actions: (call) => {
      const takesFolders = call.has("--recursive", "--archive") && !call.has("--files-from");
      if (call.has("--dry-run", "--list-only")) return [];
      return sending(call, takesFolders ? exclusionsOfRsync(call) : undefined);
    },
    effects: (call) => {
      if (call.has("--dry-run", "--list-only")) return [];
      const effects = copyEffects(call, call.has("--recursive", "--archive"));
      if (call.has("--delete", ...deletions)) effects.push(...deletingExtras(call.operands));
      if (call.has("--remove-source-files")) {
        const sources = call.operands.slice(0, -1).filter(isLocal);
        effects.push(...deleting(sources, { recursive: true, covers: "contents" }));
      }
      return effects;
    },
  };
}

/** `--delete` clears each folder that is copied to of what its source lacks. */
function deletingExtras(operands: ShellWord[]): ProgramEffect[] {
  const destination = operands.at(-1);
  if (!destination || !isLocal(destination)) return [];
  return operands.slice(0, -1).flatMap((source) => {
    const name = source.text.split(/[/:]/).at(-1) ?? "";
    if (/^\.?$/.test(name)) return deleting(destination, { recursive: true, covers: "contents" });
    const isNamed = source.known || source.suffix?.includes("/");
    if (!isNamed) return deleting(destination, SOME_INSIDE);
    return deleting(concatenate([destination, "/", name]), { recursive: true, covers: "contents" });
  });
}

const RCLONE = `config= n|dry-run P|progress v|verbose q|quiet f|filter= include= exclude= filter-from=
  include-from= exclude-from= files-from= min-age= max-age= min-size= max-size= max-depth= transfers=
  checkers= bwlimit= backup-dir= log-file= log-level= stats= retries=`;

function rclone(): CommandRecord {
  const record = withCommands(RCLONE, {
    sync: unlessDryRun((call) => {
      const operands = asFolders(call.operands);
      return [...copyEffects({ operands }, true), ...deletingExtras(operands)];
    }),
    "copy move": unlessDryRun((call) => copyEffects({ operands: asFolders(call.operands) }, true)),
    "copyto moveto": unlessDryRun((call) => copyEffects(call, false)),
    deletefile: unlessDryRun(({ operands }) => deleting(operands.filter(isLocal))),
    purge: deletesAnywhere("path"),
    delete: deletesAnywhere("some"),
  });
  return { ...record, actions: exposesFiles };
}

function unlessDryRun(effects: (call: Invocation) => ProgramEffect[]): CommandRecord {
  return { effects: (call) => (hasAnywhere(call, "--dry-run") ? [] : effects(call)) };
}

/** rclone copies what a folder holds, whether or not its name ends in a slash. */
function asFolders(operands: ShellWord[]): ShellWord[] {
  return operands.map((word) => (word.text.endsWith("/") ? word : concatenate([word, "/"])));
}

/** A command that deletes in a store of objects, or on this machine if it is given a plain path. */
function deletesAnywhere(covers: ProgramEffect["covers"]): CommandRecord {
  // A word that comes at run time may name a remote.
  const isHere = (word: ShellWord): boolean => isLocal(word) && !hasUnknownPiece(word);
  return {
    ...unlessDryRun(({ operands }) =>
      deleting(operands.filter(isHere), { recursive: true, covers }),
    ),
    actions: (call) => (call.operands.every(isHere) ? [] : (emptiesStore().actions?.(call) ?? [])),
  };
}
