/* Lets a directive stand between another pragma and its `for`. GCC's parser takes nothing else
   there, so such a directive is handled as the lexer meets it, and hidden from the parser. */
#ifndef ACCEL_PLUGIN_FRONT_EARLY_PRAGMA_H
#define ACCEL_PLUGIN_FRONT_EARLY_PRAGMA_H

namespace accel
{

/* Call it when the pragma has been registered. */
void handle_directives_after_pragmas_early();

} // namespace accel

#endif
