// The clients of container engines, clusters and code hosts.
import type { Family } from "./family.js";

export const SERVICES: Family = {
  docker: () => ({ options: "H|host= c|context= config= l|log-level= D|debug", subcommands: {} }),
  kubectl: () => ({
    options: "n|namespace= context= kubeconfig= cluster= user= s|server=",
    subcommands: {},
  }),
};
