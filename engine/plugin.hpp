// The header that a program includes to load a domain from a shared library: `load_plugin`.
#pragma once

#include "psearch/erasure/plugin.hpp"
