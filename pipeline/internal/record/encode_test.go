package record

import (
	"encoding/json"
	"reflect"
	"testing"

	"pyramidgen/catalogue"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

// change gives a value another one, whatever its type.
func change(v reflect.Value) {
	switch {
	case v.Type() == reflect.TypeFor[catalogue.ID]():
		v.Set(reflect.ValueOf(catalogue.ParseID("<é>")))
	case v.Type() == reflect.TypeFor[pyramid.Line]():
		v.Set(reflect.ValueOf(pyramid.Line{pyramid.Draw(), pyramid.Pair(3, 44)}))
	case v.Kind() == reflect.String:
		v.SetString("a \"b\" & \u2028\xff\n")
	case v.Kind() == reflect.Bool:
		v.SetBool(!v.Bool())
	case v.CanInt():
		v.SetInt(v.Int() + 1)
	case v.CanUint():
		v.SetUint(v.Uint() + 1<<52)
	case v.CanFloat():
		v.SetFloat(0.25)
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
	default:
		v.SetZero()
	}
}

func TestEveryFieldIsEncodedAsEncodingJSONWould(t *testing.T) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Record]()) {
		for _, solution := range []*Solution{nil, {Verdict: "unknown"}} {
			series := shuffle.Series{Method: shuffle.SplitMix}
			r := Record{Deal: 1, Series: series, Cards: series.Deck(1), Rules: pyramid.Standard(), Solution: solution}
			value, err := reflect.ValueOf(&r).Elem().FieldByIndexErr(field.Index)
			if err != nil || !field.IsExported() {
				continue
			}
			change(value)
			want, _ := json.Marshal(&r)
			if got, err := r.Encode(nil); err != nil || string(got) != string(want)+"\n" {
				t.Errorf("with another %s:\n got %s\nwant %s", field.Name, got, want)
			}
		}
	}
}
