package finding

import (
	"strings"
	"sync"

	"github.com/kljensen/snowball/english"
)

// faultNames lists, a line for each, the words that reviewers use for one kind of fault or remedy.
const faultNames = `nil, null, none, undefined, npe, nullpointerexception, nullptr
race, concurrent, unsynchronized, thread safe, mutex, atomic
deadlock, hang, forever, indefinitely
unbounded, no limit, without bound, upper bound, size limit, cap, clamp, maximum
ignore, discard, swallow, unchecked, unhandled, silently, unnoticed, invisible
injection, inject, unescaped, escape, sanitize
xss, site scripting
traversal, arbitrary file
authorization, authentication, auth, privilege, idor
secret, credential
predictable, guessable, unguessable, csprng, cryptographically
by one, of bounds, of range, past the
overflow, wraparound
infinite, endless, never ends, never terminates
mutate, mutable, in place, side effect
stale, outdated, of date
duplicate, repeat, redundant
unused, never used, dead code
hard coded, hardcoded, magic number
slow, quadratic, performance, inefficient, expensive
truncate, round, precision
float, float64, floating point
typo, spelling, misspelled
untested, no test, unit test, coverage
breaking change, backward compatible, incompatible
nondeterministic, unordered, flaky, unreproducible
annotate, type hint
unicode, utf, ascii, multi byte
timezone, time zone, utc
millisecond, ms
empty, zero`

// synonyms lists, a line for each, other words that say the same. They don't name a fault, so they weigh no more than any word.
const synonyms = `reverse, invert, swap, backwards, opposite, flip, transpose
omit, skip, exclude, lack, leave out
delete, erase, wipe, purge, evict, destroy
expose, reveal, disclose, visible
overwrite, clobber
hide, mask, suppress, conceal
reject, refuse, deny, denied
accept, permit, admit
validate, verify
compute, calculate
show, shown, display, render
store, save, persist
fetch, load, retrieve
send, sent, transmit
close, release, dispose, free, freed, cleanup, clean up
hold, held
stop, abort, halt, terminate, exit, quit
start, begin, launch, spawn
wait, await
retry, attempt
limit, bound, restrict
exceed, beyond
huge, big, enormous, massive
small, tiny
identical, equal
documented, documentation, doc, docs, docstring, javadoc, docblock, readme, promise
attacker, malicious, hostile, crafted, untrusted, forge, spoof
exception, raise, thrown
succeed, success, successful
mismatch, inconsistent, disagree, contradict, contrary
early, premature
convert, conversion, cast
compare, comparison, comparator
multiply, multiplication
divide, division
subtract, subtraction, minus
initialize, initialise, init
serialize, serialise
sort, order
row, record, entry
directory, folder, dir
lose, lost, loss
corrupt, garble, mangle
iterate, iteration, loop
cancel, cancellation, interrupt
expire, expiry, expiration
configuration, config`

// fillers are words that any finding may hold, beyond English's stop words.
const fillers = `use using used instead rather consider please add make call line code here also still already would could may might
must need needs want like example e g etc one every never always isn doesn aren won didn shouldn wouldn cannot ll ve re d m
since without means mean cause lead result allow let get give take come go way thing something anything nothing
issue problem bug nit suggestion note warning critical high medium low minor major potential possible likely currently
fix avoid prefer ensure new
el la los las un una de del en y que es se con por para si lo al así
der die das den dem ein eine einem einen und ist zu es bei wird wenn bitte nicht mit von
le les des du et est une dans pour pas ce qui`

// hanFillers takes out the Chinese ones, which no spaces set apart.
var hanFillers = strings.NewReplacer(
	"没有", " ", "可能", " ", "导致", " ", "造成", " ", "建议", " ", "使用", " ",
	"这里", " ", "检查", " ", "异常", " ", "的", " ", "会", " ", "请", " ",
)

// commonWords say little about which finding a text is.
const commonWords = `error fail failure return check missing handle handler caller client server user request response api file
data input output parameter argument variable array list string number type object field element read write run pass set
build base create change keep remove move first next last large time default process program production test wrong correct
panic crash throw function method value case`

// topics maps the stems of each name of a fault, and of each synonym, to a term that stands for all on its line.
var topics = sync.OnceValue(func() map[string]string {
	topics := map[string]string{}
	add := func(mark, list string) {
		for line := range strings.Lines(list) {
			names := strings.Split(line, ",")
			for _, name := range names {
				topics[strings.Join(stems(name), " ")] = mark + names[0]
			}
		}
	}
	add("=", synonyms)
	add("#", faultNames)
	return topics
})

func isFault(term string) bool { return strings.HasPrefix(term, "#") }

var (
	fillerStems = stemSet(fillers)
	commonStems = stemSet(commonWords)
	// ordinals tell one argument from another.
	ordinals = stemSet("first second third fourth")
)

func stemSet(words string) func() set {
	return sync.OnceValue(func() set { return setOf(stems(words)) })
}

func isFiller(word, stem string) bool { return english.IsStopWord(word) || fillerStems()[stem] }

func stems(text string) []string {
	words := strings.Fields(text)
	for i, word := range words {
		words[i] = english.Stem(word, true)
	}
	return words
}
