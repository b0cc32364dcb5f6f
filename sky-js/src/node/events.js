import { requireBundled } from "../bundled.js";

export default requireBundled("events/events");
