package search

import "slices"

// A Method is a way to solve a problem.
type Method string

// The method of Xie et al. 2023, and its baselines.
const (
	Beam            Method = "beam"             // self-evaluation guided beam search
	SelfConsistency Method = "self-consistency" // a plurality vote of whole sampled chains
	Greedy          Method = "greedy"           // one chain at temperature 0
	Direct          Method = "direct"           // the answer with no reasoning, at temperature 0 unless the problem is [Problem.PosedFor] it
)

// Frugal needs no judge. It corrects the arithmetic of whole chains, weights their votes
// by [Problem.Trust], and draws another only while no answer leads by [Settings.Margin].
const Frugal Method = "frugal"

// The cross-lingual methods. Each needs a problem that is [Problem.PosedFor] it. All but
// CrossBeam sample one chain after each prompt, and so differ only in their prompts.
const (
	NativeCoT   Method = "native-cot"   // reasoning in the question's language
	EnglishCoT  Method = "en-cot"       // reasoning in English
	TranslateEn Method = "translate-en" // EnglishCoT on a translation of the question
	CLP         Method = "clp"          // restating the question, then solving it (Qin et al. 2023)
	CLSP        Method = "clsp"         // a plurality vote of CLP in several languages; ties go to the earliest
	CrossToT    Method = "cross-tot"    // one chain that plays experts of several languages (Ranaldi et al. 2024)
	// CrossBeam is Beam with a starting prompt for each language, and with
	// tokenization kept out of the contest between them. It is meant to end in a [Vote].
	CrossBeam Method = "cross-beam"
)

var crossLingual = []Method{NativeCoT, EnglishCoT, TranslateEn, CLP, CLSP, CrossToT, CrossBeam}

// Guided reports whether a judge guides the method's steps.
func (m Method) Guided() bool { return m == Beam || m == CrossBeam }

// CrossLingual reports whether the method chooses the language of its reasoning.
func (m Method) CrossLingual() bool { return slices.Contains(crossLingual, m) }
