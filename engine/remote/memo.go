package remote

import "sync"

const memoEntries = 512

// A memo remembers a server's answers. Callers that want the same one at once
// share a request. When full it starts afresh, which costs a few requests.
type memo[K comparable, V any] struct {
	mutex   sync.Mutex
	entries map[K]*memoEntry[V]
}

type memoEntry[V any] struct {
	sync.Mutex
	known bool
	value V
}

func (m *memo[K, V]) get(key K, ask func() (V, error)) (value V, err error) {
	m.mutex.Lock()
	entry := m.entries[key]
	if entry == nil {
		if m.entries == nil || len(m.entries) == memoEntries {
			m.entries = map[K]*memoEntry[V]{}
		}
		entry = &memoEntry[V]{}
		m.entries[key] = entry
	}
	m.mutex.Unlock()

	entry.Lock()
	defer entry.Unlock()
	if !entry.known {
		entry.value, err = ask()
		entry.known = err == nil
	}
	return entry.value, err
}
