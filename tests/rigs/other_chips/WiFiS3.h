// The Uno R4 WiFi's name for it.
#include "WiFi.h"
