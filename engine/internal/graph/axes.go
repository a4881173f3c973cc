package graph

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/funcs"
)

// inheritAxes gives each instance of a for_each the point of the sweep that it
// stands for, so that table and best see the sweep's axes. That needs each
// to have the key of a point, and all to be on the same axes.
func (n *node) inheritAxes(all []*instance, p phase) {
	byKey := n.pointsReferredTo(p)
	points := make([]cty.Value, len(all))
	var axes []string
	for i, in := range all {
		point, ok := pointOf(in.own["each"].GetAttr("value"))
		if !ok {
			point, ok = byKey[in.key] // as with for_each = keys(stage.NAME)
		}
		if !ok {
			return
		}
		places := point.AsValueMap()
		names := slices.Sorted(maps.Keys(places))
		if pointKey(names, places) != in.key || (i > 0 && !slices.Equal(names, axes)) {
			return
		}
		points[i], axes = point, names
	}
	for i, in := range all {
		in.point = &points[i]
	}
}

// pointsReferredTo has the points, by key, of the blocks that a for_each names.
func (n *node) pointsReferredTo(p phase) map[string]cty.Value {
	points := map[string]cty.Value{}
	for _, ref := range n.block.ForEach.Refs {
		other := n.scope.nodes[ref]
		if !other.block.Repeats() {
			continue
		}
		e := other.expansions[early]()
		if !e.known {
			e = other.expansions[p]()
		}
		for _, in := range e.instances {
			if in.point != nil {
				points[in.key] = *in.point
			}
		}
	}
	return points
}

// pointOf returns the axes of a value, if it is an instance of a sweep.
func pointOf(value cty.Value) (cty.Value, bool) {
	if !value.IsKnown() || value.IsNull() || !value.Type().IsObjectType() || !value.Type().HasAttribute("sweep") {
		return null, false
	}
	point := value.GetAttr("sweep")
	if !point.IsWhollyKnown() || point.IsNull() || !config.IsMap(point.Type()) {
		return null, false
	}
	return point, !slices.ContainsFunc(point.AsValueSlice(), func(place cty.Value) bool { return !place.Type().IsPrimitiveType() })
}

// pointKey names an instance of a sweep.
func pointKey(axes []string, places map[string]cty.Value) (key string) {
	for i, axis := range axes {
		if i > 0 {
			key += ","
		}
		key += axis + "=" + funcs.Label(places[axis])
	}
	return key
}
