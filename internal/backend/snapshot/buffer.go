package snapshot

import (
	"sync"

	"golang.org/x/sys/unix"
)

// allocated is held while a buffer exists. A state can have gigabytes, so the
// process holds one at a time.
var allocated sync.Mutex

// allocate returns a buffer for a state, once the previous one is freed. It lies
// outside Go's heap, where it would outlast its use and let as much garbage pile up.
func allocate(size int) (buffer []byte, free func(), err error) {
	allocated.Lock()
	if buffer, err = unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE); err != nil {
		allocated.Unlock()
		return nil, nil, err
	}
	return buffer, func() {
		_ = unix.Munmap(buffer)
		allocated.Unlock()
	}, nil
}
