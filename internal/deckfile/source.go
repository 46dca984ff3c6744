package deckfile

import (
	"bufio"
	"bytes"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// decoded knows UTF-16 and UTF-32 by a byte-order mark, or UTF-16 by its zero bytes.
func decoded(r io.Reader) io.Reader {
	input := bufio.NewReader(r)
	switch start, _ := input.Peek(4); {
	case len(start) < 4:
	case string(start) == "\xff\xfe\x00\x00", string(start) == "\x00\x00\xfe\xff":
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM).NewDecoder().Reader(input)
	case string(start[:2]) == "\xff\xfe", start[0] != 0 && start[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder().Reader(input)
	case string(start[:2]) == "\xfe\xff", start[0] == 0 && start[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder().Reader(input)
	}
	return input
}

// scanLines gives each line without its LF, CRLF or CR. One longer than maxLine comes in pieces, which JSON may do.
func scanLines(input io.Reader) *bufio.Scanner {
	lines, afterCR := bufio.NewScanner(decoded(input)), false
	lines.Buffer(make([]byte, 64<<10), 2*maxLine)
	lines.Split(func(data []byte, atEOF bool) (advance int, line []byte, _ error) {
		if afterCR && bytes.HasPrefix(data, []byte("\n")) {
			advance = 1
		}
		line, _, ended := bytes.Cut(data[advance:], []byte("\n"))
		line, _, endedByCR := bytes.Cut(line, []byte("\r"))
		if len(line) > maxLine {
			line, ended, endedByCR = line[:maxLine+1], false, false
		} else if !ended && !endedByCR && (!atEOF || len(line) == 0) {
			return 0, nil, nil
		}
		afterCR = endedByCR
		return advance + len(line) + oneIf(ended || endedByCR), line, nil
	})
	return lines
}

// asUTF8 takes text that is not UTF-8 for Windows-1252, which is what spreadsheets save.
func asUTF8(text []byte) string {
	if utf8.Valid(text) {
		return string(text)
	} else if !bytes.Contains(text, []byte("♠"[:2])) { // with suits it is UTF-8, and damaged
		text, _ = charmap.Windows1252.NewDecoder().Bytes(text) // every byte has a meaning
	}
	return string(bytes.ToValidUTF8(text, []byte("\uFFFD")))
}
