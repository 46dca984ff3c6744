package jsonfile

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"
)

// A scanner steps through valid JSON, and knows where in it it is.
type scanner struct {
	text []byte
	at   int
	// path has the keys, and the indexes in lists, that lead to the present value.
	path []string
}

// next skips space and separators, and gives the byte that follows them.
func (s *scanner) next() byte {
	for strings.IndexByte(" \t\r\n,:", s.text[s.at]) >= 0 {
		s.at++
	}
	return s.text[s.at]
}

// scalar steps over a string, a number or a word, and gives it as it is written.
func (s *scanner) scalar() []byte {
	start := s.at
	if s.text[start] != '"' {
		s.at += bytes.IndexAny(s.text[start:], " \t\r\n,]}")
		return s.text[start:s.at]
	}
	for s.at++; s.text[s.at] != '"'; s.at++ {
		if s.text[s.at] == '\\' {
			s.at++
		}
	}
	s.at++
	return s.text[start:s.at]
}

// items steps through a list or an object, and stops after its end. It calls visit for each item,
// with its index or its key, and where that is written. Visit must step over the item's value.
func (s *scanner) items(visit func(key string, keyAt int) error) error {
	isObject := s.text[s.at] == '{'
	s.at++
	for index := 0; s.next() != '}' && s.text[s.at] != ']'; index++ {
		key, keyAt := strconv.Itoa(index), s.at
		if isObject {
			key = unquote(s.scalar())
		}
		s.path = append(s.path, key)
		if err := visit(key, keyAt); err != nil {
			return err
		}
		s.path = s.path[:len(s.path)-1]
	}
	s.at++
	return nil
}

func unquote(text []byte) string {
	if bytes.IndexByte(text, '\\') < 0 {
		return string(text[1 : len(text)-1])
	}
	var key string
	_ = json.Unmarshal(text, &key) // it is valid
	return key
}
