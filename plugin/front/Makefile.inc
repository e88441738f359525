#The part of the plugin that reads directives.
accel_la_SOURCES +=
