// The app serves the report's views as its own, so its modules are led to them here too.
import { register } from "node:module";

register("./views.js", import.meta.url);
