import { assertions } from "./assert.js";

export default assertions.strict;
