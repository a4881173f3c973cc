package schedule

import "github.com/etymon-nlp/etymon/engine/internal/cache"

// lookUp returns a usable result, from the cache or else the remote. An error
// of the cache also counts as found.
func (r *Runner) lookUp(manifest cache.Manifest, key cache.Digest) (outcome, bool) {
	result, found, err := r.Cache.Result(key)
	if found && !r.TrustResults {
		found, err = r.Cache.Has(result.Digests()...)
	}
	if !found && err == nil {
		result, found, err = r.Remote.Result(manifest)
	}
	if !found && err == nil && r.Mode == Run {
		// The stage will run, and should hold no cores while its inputs come.
		var inputs []cache.Digest
		for _, in := range manifest.Inputs {
			inputs = append(inputs, in.Digest)
		}
		r.Remote.Prefetch(inputs)
	}
	return outcome{key: key, result: result, err: err}, found || err != nil
}
