// For LD_PRELOAD: every file system seems to be NFS.
#include <linux/magic.h>
#include <sys/vfs.h>

extern "C" [[gnu::visibility("default")]] int statfs(const char* /*path*/, struct statfs* system) noexcept {
    system->f_type = NFS_SUPER_MAGIC;
    return 0;
}
