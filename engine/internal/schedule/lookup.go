package schedule

import (
	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/history"
)

// lookUp returns the result under a key, from the cache or else the remote, if its files
// are there. An error of the cache also counts as found. The result may be outdated.
func (r *Runner) lookUp(rec *recipe, key cache.Digest) (outcome, bool) {
	result, found, err := r.Cache.Result(key)
	var outdated string
	if found && !rec.recorded {
		outdated = rec.outdated(result)
	}
	if found && !r.TrustResults {
		found, err = r.Cache.Has(append(result.Digests(), key)...)
	}
	// The remote's copy of an outdated result would not say that it is.
	if !found && err == nil && outdated == "" {
		result, found, err = r.Remote.Result(rec.manifest)
	}
	if !found && err == nil && r.Mode == Run {
		// The stage will run, and should hold no cores while its inputs come.
		var inputs []cache.Digest
		for _, in := range rec.manifest.Inputs {
			inputs = append(inputs, in.Digest)
		}
		r.Remote.Prefetch(inputs)
	}
	return outcome{key: key, result: result, outdated: outdated, err: err}, found || err != nil
}

// recall returns the result that a replayed stage had, even if the cache has
// since been given another under its key.
func (r *Runner) recall(rec *recipe, recorded history.Stage) (outcome, bool) {
	key := rec.manifest.Key()
	o, found := r.lookUp(rec, key)
	if o.err != nil || recorded.Key != key || !recorded.HasResult() {
		return o, found
	}
	then := recorded.Result("")
	if found && history.SameResult(o.result, then) {
		return o, true
	}
	if has, err := r.Cache.Has(then.Digests()...); has || err != nil || found && r.TrustResults {
		return outcome{key: key, result: then, err: err}, true
	}
	return o, found
}
