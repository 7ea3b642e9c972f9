#pragma once
namespace Helper { static const int Three = 3; }
