package jsonfile

// Encode is Marshal with a line for each field, and in the long fields a line for each item,
// so that diffs read well.
func (f Foreign) Encode(value any, names ItemNames, longFields ...string) ([]byte, error) {
	flat, err := f.Marshal(value, names)
	if err != nil {
		return nil, err
	}
	text := make([]byte, 0, len(flat)+len(flat)/16)
	depth, brokenDepth, inString := 0, 1, false
	newLine := func(depth int) { text = append(text, "\n    "[:1+2*depth]...) }
	for i := 0; i < len(flat); i++ {
		switch b := flat[i]; {
		case b == '\\':
			text = append(text, b, flat[i+1])
			i++
		case b == '"' || inString:
			text, inString = append(text, b), inString != (b == '"')
		case b == '{' || b == '[':
			if isEmpty := flat[i+1] == '}' || flat[i+1] == ']'; depth == 1 && !isEmpty && endsWithKey(text, longFields) {
				brokenDepth = 2
			}
			if text, depth = append(text, b), depth+1; depth <= brokenDepth {
				newLine(depth)
			}
		case b == '}' || b == ']':
			if depth--; depth < brokenDepth {
				newLine(depth)
				brokenDepth = 1
			}
			text = append(text, b)
		case b == ',' && depth <= brokenDepth:
			text = append(text, b)
			newLine(depth)
		case b == ':' && depth <= brokenDepth:
			text = append(text, ": "...)
		default:
			text = append(text, b)
		}
	}
	return append(text, '\n'), nil
}

func endsWithKey(text []byte, keys []string) bool {
	for _, key := range keys {
		if ending := `"` + key + `": `; len(text) >= len(ending) && string(text[len(text)-len(ending):]) == ending {
			return true
		}
	}
	return false
}
