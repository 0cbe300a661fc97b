// What a room's page does before it shows anything, in one request.

import "./clean_view.js";
import "../shared/language/start.js";
