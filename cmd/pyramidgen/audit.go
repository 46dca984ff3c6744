package main

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"pyramidgen/catalogue"
	"pyramidgen/grader"
	"pyramidgen/internal/display"
	"pyramidgen/internal/words"
	"pyramidgen/pipeline"
	"pyramidgen/pyramid"
)

type auditOptions struct {
	settings settingFlags
	site     siteFlags
	workers  int
	format   formatFlag
}

func newAuditCommand(app *app) *cobra.Command {
	var options auditOptions
	cmd := &cobra.Command{
		Use:   "audit [FILE...]",
		Short: "Check the deals that a site has already",
		Long: `Audit solves a site's deals, and names the unwinnable, unknown and repeated ones by id.
It exits 1 if there is any, so it can gate a release. It also says how far the site's levels
agree with ours, which is never a fault.

If many deals are lost, it looks for a stock order, row order or rule set that wins them all.`,
		Example: `  pyramidgen run --count 30 --out small
  pyramidgen export small/catalogue.json --stock-order top-last > live.json
  pyramidgen audit live.json`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error { return runAudit(app, cmd, args, &options) },
	}
	options.site.register(cmd, &options.settings)
	workersFlag(cmd, &options.workers)
	options.format.registerReport(cmd)
	return cmd
}

func runAudit(app *app, cmd *cobra.Command, args []string, options *auditOptions) error {
	site, err := options.site.read(app, args, &options.settings)
	if err != nil {
		return err
	}
	found, err := pipeline.Audit(cmd.Context(), pipeline.AuditJob{Site: site, Set: options.settings.set, Work: app.work(options.workers)})
	if err != nil {
		return err
	}
	if options.format.name == "json" {
		err = app.printJSON(found)
	} else {
		table := tabwriter.NewWriter(app.stdout, 0, 0, 2, ' ', 0)
		writeFindings(table, found)
		err = table.Flush()
	}
	if !found.Sound() {
		return fmt.Errorf("found %d unwinnable, %d unknown and %d repeated of %s",
			len(found.Unwinnable), len(found.Unknown), len(found.Repeated), words.Count(found.Deals, "deal"))
	}
	return err
}

func writeFindings(w io.Writer, found *pipeline.Findings) {
	fmt.Fprintf(w, "rules\t%v\n", found.Rules)
	fmt.Fprintf(w, "deals\t%s: %s winnable, %s unwinnable, %s unknown, %s repeated\n", words.Number(found.Deals), words.Number(found.Winnable),
		words.Number(len(found.Unwinnable)), words.Number(len(found.Unknown)), words.Number(len(found.Repeated)))
	if len(found.Unwinnable) > 0 {
		fmt.Fprintf(w, "unwinnable\t%s\n", listIDs(found.Unwinnable))
	}
	if len(found.Unknown) > 0 {
		fmt.Fprintf(w, "unknown\t%s; raise --limit, or lift it with --limit 0\n", listIDs(found.Unknown))
	}
	for i, id := range found.Repeated {
		fmt.Fprintf(w, "repeated\t%s\n", display.Plain(fmt.Sprintf("%v has the cards of %v", id, found.SameAs[i])))
	}
	if levels := found.Levels; levels != nil {
		fmt.Fprintf(w, "levels\t%s of %s agree with our thirds (%s)\n",
			words.Number(levels.Same), words.Number(levels.Compared), words.Percent(float64(levels.Same)/float64(levels.Compared), 1))
		for _, level := range grader.Levels() {
			ours := levels.Table[level]
			fmt.Fprintf(w, "your %s\twe call %s easy, %s medium, %s hard\n", level, words.Number(ours[grader.Easy]), words.Number(ours[grader.Medium]), words.Number(ours[grader.Hard]))
		}
	}
	for _, reading := range found.Readings {
		won := "all"
		if reading.Winnable < found.Deals {
			won = words.Number(reading.Winnable) + " of the"
		}
		fmt.Fprintf(w, "but\t%s %s can be won with %s\n", won, words.Count(found.Deals, "deal"), readingFlags(reading, found.ReadAs, found.Rules))
	}
}

// readingFlags spells the flags that turn the declared order and rules into another reading.
func readingFlags(reading pipeline.Reading, order pyramid.Order, rules pyramid.Rules) string {
	var flags []string
	if (reading.StockOrder == pyramid.TopLast) != (order.Stock == pyramid.TopLast) {
		flags = append(flags, "--stock-order "+string(reading.StockOrder))
	}
	if (reading.PyramidOrder == pyramid.BaseFirst) != (order.Pyramid == pyramid.BaseFirst) {
		flags = append(flags, "--pyramid-order "+string(reading.PyramidOrder))
	}
	for _, option := range pyramid.Options() {
		switch value := option.Value(reading.Rules); {
		case value == option.Value(rules):
		case !option.IsSwitch():
			flags = append(flags, "--"+option.Name+" "+value)
		default:
			flags = append(flags, strings.TrimSuffix("--"+option.Name+"="+value, "=true"))
		}
	}
	if preset := reading.Rules.Preset(); preset != "" && reading.Rules != rules {
		flags = append(flags, "(the "+preset+" rules)")
	}
	return strings.Join(flags, " ")
}

func listIDs(ids []catalogue.ID) string {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = display.Plain(id.String())
	}
	return strings.Join(names, ", ")
}
