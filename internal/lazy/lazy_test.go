package lazy

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"
)

func TestOnceSharesEachKeysResultAndFailure(t *testing.T) {
	var results sync.Map
	var calls atomic.Int32
	var group sync.WaitGroup
	failure := errors.New("failed")
	for i := range 100 {
		group.Go(func() {
			key := i % 4
			got, err := Once(&results, key, func() (int, error) {
				calls.Add(1)
				return key, failure
			})
			if got != key || !errors.Is(err, failure) {
				t.Errorf("key %d gives %d, %v", key, got, err)
			}
		})
	}
	group.Wait()
	if calls.Load() != 4 {
		t.Errorf("4 keys took %d calls", calls.Load())
	}
}
