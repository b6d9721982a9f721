// A shared library that is no plug-in, or with VERSION, one made for that version of the interface.
#ifdef VERSION
extern "C" [[gnu::visibility("default")]] int psearch_interface_version() { return VERSION; }
#endif
