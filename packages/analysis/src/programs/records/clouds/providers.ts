// The clients of clouds, of hosting platforms and of their stores of objects.
import type { ProgramAction } from "../../../model/action.js";
import { parseOptions } from "../../options.js";
import type { CommandRecord, Invocation } from "../../types.js";
import { exposesFiles, printsCredential } from "../credentials.js";
import { ALL_TABLES, sqlActions, sqlClient } from "../databases/clients.js";
import { resets } from "../databases/frameworks.js";
import { destroys } from "../destroying.js";
import { type Family, storesArguments } from "../family.js";
import { withCommands } from "../subcommands.js";
import { destroysVolume } from "../volumes.js";
import { cloudClient, destroyingResource, kindDeletedBy } from "./resources.js";
import { copiesObjects, emptiesStore, removesObjects } from "./storage.js";

const AWS = `profile= region= endpoint-url= output= query= color= ca-bundle= cli-read-timeout=
  cli-connect-timeout= cli-binary-format= debug no-cli-pager no-paginate no-sign-request no-verify-ssl
  dryrun|dry-run generate-cli-skeleton? recursive force include= exclude=`;

const APP = "the app, with its settings and its data";

export const PROVIDERS: Family = {
  aws: () => ({
    ...withCommands(AWS, {
      "s3/rm": removesObjects(),
      "s3/rb": emptiesStore({ needs: ["--force"] }),
      "s3/cp s3/sync s3/mv": copiesObjects("--exclude '*NAME'"),
      "configure/export-credentials ecr/get-login-password": printsCredential(),
      "configure/set": { actions: storesArguments },
    }),
    actions: awsActions,
  }),
  gcloud: () =>
    cloudClient("project= account= configuration= zone= region= location= format= q|quiet", {
      "storage/rm alpha|beta/storage/rm": removesObjects(),
      "secrets/delete": destroys("cloud", "every version of the secret"),
      "storage/cat storage/cp": copiesObjects(),
      "auth/print-access-token auth/print-identity-token": printsCredential(),
      "auth/application-default/print-access-token": printsCredential(),
    }),
  gsutil: () =>
    withCommands("m q o= h= u= i=", { rm: removesObjects(), "cat cp": copiesObjects() }),
  bq: () =>
    withCommands("project_id= location= format= dry_run|dry-run", {
      rm: destroys("database", "the table or the dataset"),
      query: { actions: (call) => sqlActions(call, call.operands, undefined, false) },
    }),
  az: () =>
    cloudClient("n|name= g|resource-group= subscription= p|password= o|output= query= y|yes", {
      "account/get-access-token": printsCredential(),
      "storage/blob/delete-batch storage/file/delete-batch": emptiesStore(),
    }),
  "doctl hcloud linode-cli vultr-cli scw oci ibmcloud openstack civo exo eksctl kops neonctl|neon pscale argocd":
    () => cloudClient("n|name= region= context= profile= f|force y|yes"),
  "fly|flyctl": () =>
    cloudClient("a|app= c|config= y|yes", {
      destroy: destroys("cloud", APP),
      "postgres|pg/connect": sqlClient("d|database=", "-c"),
    }),
  heroku: () =>
    cloudClient("a|app= r|remote= confirm=", {
      destroy: destroys("cloud", APP),
      "auth:token": printsCredential(),
      "pg:reset": resets(),
      "pg:psql|psql": sqlClient("c|command=", "-c"),
    }),
  "vercel|vc": () =>
    cloudClient("S|scope= t|token= cwd= y|yes", { "remove|rm": destroys("cloud", APP) }),
  "netlify|ntl": () => cloudClient("f|force"),
  railway: () => cloudClient("s|service= e|environment= y|yes", { delete: destroys("cloud", APP) }),
  firebase: () =>
    withCommands("P|project|env= r|recursive", {
      "firestore:delete": destroys("database", "every document under that path", {
        needs: ["--recursive", "--all-collections"],
      }),
      "database:remove": destroys("database", "all the data under that path"),
      "firestore:databases:delete": destroys("database", "every collection"),
      "functions:delete hosting:sites:delete": destroys("cloud", "what is deployed there"),
    }),
  wrangler: () =>
    cloudClient("c|config= e|env= name= y|skip-confirmation", {
      delete: destroys("cloud", APP),
      "d1/execute": sqlClient("command= file=", "--command", false),
    }),
  supabase: () =>
    cloudClient("workdir= project-ref= db-url|url=", {
      "db/reset": resets(),
      stop: destroysVolume({ needs: ["--no-backup"] }),
      "storage/rm": removesObjects(),
    }),
  turso: () =>
    withCommands("", {
      "db/destroy group/destroy": destroys("database", ALL_TABLES),
      "db/shell": { actions: (call) => sqlActions(call, call.operands.slice(1), call.operands[0]) },
    }),
  // MongoDB's client and a tool for migrations share this name.
  atlas: () => cloudClient("u|url= env= projectId=", { "schema/clean": resets() }),
  s3cmd: () =>
    copiesFiles(
      withCommands("c|config= n|dry-run", { "del|rm rb": removesObjects("r|recursive") }),
    ),
  azcopy: () => copiesFiles(withCommands("", { "remove|rm": removesObjects() })),
  "mc|mcli": () =>
    withCommands("", { rm: removesObjects(), rb: emptiesStore({ needs: ["--force"] }) }),
};

/** A client that may send any file that it is given. */
function copiesFiles(record: CommandRecord): CommandRecord {
  return { ...record, actions: exposesFiles };
}

function awsActions(call: Invocation): ProgramAction[] {
  const { operands, options } = parseOptions(call.args, AWS);
  const onlyTries = options.some(
    ({ names }) => names.includes("--dry-run") || names.includes("--generate-cli-skeleton"),
  );
  const [, operation, target] = operands;
  const kind = kindDeletedBy(operation?.text ?? "");
  return kind && !onlyTries && target?.text !== "help"
    ? destroyingResource(call, kind, target)
    : [];
}
