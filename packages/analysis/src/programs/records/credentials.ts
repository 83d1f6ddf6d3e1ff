// Programs that make, keep or print keys, and those that show or send any file that they are given.
import type { ProgramAction } from "../../model/action.js";
import type { CommandRecord, Invocation } from "../types.js";
import { valuesAfter } from "./effects.js";
import { doing, type Family, secretInput, secretsIn, withoutFiles } from "./family.js";
import { withCommands } from "./subcommands.js";

const PRINTS_SECRET: ProgramAction = { kind: "prints-secret" };

const PRINTS_CREDENTIAL: ProgramAction = { kind: "prints-credential" };

/** An argument of a program that opens files may also be an address or a query. */
const NOT_A_FILE = /:\/\/|^[^/]*\s/;

export const CREDENTIALS: Family = {
  // An editor may or may not change a file, but it surely shows it.
  "vi vim nvim view nano pico emacs code subl notepad open xdg-open": showsFiles,
  "mail|mailx mutt ftp sftp croc": showsFiles,
  "gpg|gpg2": () => ({
    options: "export-secret-keys export-secret-subkeys import dearmor show-keys verify export",
    actions: (call) => {
      if (call.has("--export-secret-keys", "--export-secret-subkeys")) return [PRINTS_SECRET];
      // A key that gpg imports or converts is usually the public one of a package source.
      return call.has("--import", "--dearmor", "--show-keys", "--verify") ? [] : exposesFiles(call);
    },
  }),
  security: () => ({
    subcommands: {
      "dump-keychain export": { actions: doing(PRINTS_SECRET) },
      "find-generic-password find-internet-password": {
        options: "a= s= l= g w",
        actions: (call) => (call.has("-w", "-g") ? [PRINTS_CREDENTIAL] : []),
      },
      "add-generic-password add-internet-password unlock-keychain": {
        options: "a= s= l= p= w=",
        secrets: secretsIn("-p", "-w"),
      },
    },
  }),
  "secret-tool": () => ({
    subcommands: { lookup: printsCredential(), store: { secrets: secretInput } },
  }),
  pass: () => ({ subcommands: { show: printsCredential(), insert: { secrets: secretInput } } }),
  vault: () => ({
    subcommands: {
      print: { subcommands: { token: printsCredential() } },
      login: { secrets: ({ operands }) => operands.filter(({ text }) => !text.includes("=")) },
    },
  }),
  sshpass: () => ({
    options: "p= f= d= P= e v",
    optionsComeFirst: true,
    runs: ({ operands }) => [{ words: operands }],
    secrets: secretsIn("-p"),
  }),
  htpasswd: () => ({
    options: "b C=",
    secrets: (call) => (call.has("-b") ? call.operands.slice(-1) : []),
  }),
  rabbitmqctl: () =>
    withCommands("n|node= t|timeout= p|vhost= q|quiet s|silent", {
      "add_user change_password authenticate_user": {
        secrets: (call) => [...call.operands.slice(1), ...secretInput(call)],
      },
    }),
  chpasswd: () => ({ secrets: secretInput }),
  openssl,
  "ssh-keygen": () => ({
    options: "t= f= b= C= N= P= m= F= R= Y= s= c e i l L p y",
    secrets: secretsIn("-N", "-P"),
    actions: (call) => {
      const usesKey = call.has("-F", "-R", "-Y", "-s", "-c", "-e", "-i", "-l", "-L", "-p", "-y");
      return usesKey ? [] : [{ kind: "creates", what: "key", files: call.values("-f") }];
    },
  }),
  wg: () => ({
    subcommands: { "genkey genpsk pubkey": { actions: doing({ kind: "creates", what: "key" }) } },
  }),
};

/** The record of a command that prints a token or a password. */
export function printsCredential(options?: string): CommandRecord {
  return { ...withoutFiles(options), actions: doing(PRINTS_CREDENTIAL) };
}

function showsFiles(): CommandRecord {
  return { actions: exposesFiles };
}

export function exposesFiles({ args }: Invocation): ProgramAction[] {
  return [{ kind: "exposes", files: args.filter(({ text }) => !NOT_A_FILE.test(text)) }];
}

function openssl(): CommandRecord {
  const options = "-in= -out= -keyout= -text -pubout -noout";
  const createsKey = (call: Invocation): ProgramAction[] => [
    { kind: "creates", what: "key", files: call.values("-out", "-keyout") },
  ];
  return {
    secrets: ({ args }) => valuesAfter("pass:", args),
    subcommands: {
      enc: { options: "-k= -K= -in= -out=", secrets: secretsIn("-k", "-K") },
      "genrsa gendsa genpkey ecparam req rand x509": { options, actions: createsKey },
      "rsa ec pkey pkcs8": {
        options,
        actions: (call) => {
          const printsKey = call.has("-text") || !call.has("-pubout", "-noout", "-out");
          const converts: ProgramAction = { kind: "creates", what: "key" };
          return printsKey ? [{ kind: "exposes", files: call.values("-in") }] : [converts];
        },
      },
    },
  };
}
