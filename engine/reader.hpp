// The header that a program includes to read instances from text: `Reader`.
#pragma once

#include "psearch/domain/reader.hpp"
