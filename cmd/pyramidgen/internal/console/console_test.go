package console

import (
	"os"
	"testing"
)

func TestAPipeGetsNoColourAndMayClose(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	if EnableColour(writer) {
		t.Error("colour is sent down a pipe")
	}
	reader.Close()
	if _, err := writer.WriteString("more"); !IsClosedPipe(err) {
		t.Errorf("a write with no reader gives %v", err)
	}
	writer.Close()
	if _, err := writer.WriteString("more"); IsClosedPipe(err) {
		t.Errorf("%v passes for a closed pipe", err)
	}
}
