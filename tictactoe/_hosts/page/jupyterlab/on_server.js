// The script that server.py puts in JupyterLab's page.

import { adaptLab } from "./every_host.js";
import { whenLabExists } from "./hooks.js";

whenLabExists(adaptLab);
