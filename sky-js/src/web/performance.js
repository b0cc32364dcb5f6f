import { host } from "../host.js";

export const performance = {
  timeOrigin: Date.now() - host.getElapsedMillis(),
  now: () => host.getElapsedMillis(),
};
