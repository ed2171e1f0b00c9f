package answer_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	cldr "golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"
	"pgregory.net/rapid"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/text/language"
)

// byLanguages has cases for each list of languages, as in "en de".
type byLanguages = map[string]map[string]string

func ruleIn(languages string, of answer.Type, options ...string) answer.Rule {
	return answer.Kind{Type: of, Tolerance: builtIn}.RuleIn(options, strings.Fields(languages)...)
}

func checkProse(t *testing.T, tables byLanguages, of answer.Type, options ...string) {
	t.Helper()
	for languages, cases := range tables {
		t.Run(languages, func(t *testing.T) { checkReads(t, ruleIn(languages, of, options...).FromProse, cases) })
	}
}

func TestEveryCueIsRead(t *testing.T) {
	for _, code := range language.WithCues() {
		cues := language.CuesOf(code)
		for _, lead := range []string{cues.Answer, cues.Answer + " ", "**" + cues.Answer + "** "} {
			runsOn := "\n" + cues.Question + " 5\n" + lead + "7"
			checkReads(t, ruleIn(code, answer.Numbers).FromProse, map[string]string{lead + "18\n2 + 3": "18", lead + "18" + runsOn: "18"})
			checkReads(t, ruleIn(code, answer.Letters, "x", "y").FromProse, map[string]string{lead + "A": "A", lead + "(b) y": "B"})
			if !answer.Concludes(lead+"18\n", code) || answer.Concludes(lead+"\n", code) || answer.Concludes(cues.Opening, code) {
				t.Errorf("%q does not conclude just when an answer follows", lead)
			}
		}
		if shown := answer.LanguagesShown(cues.Answer + " 18"); slices.Contains(shown, code) == (code == language.English) {
			t.Errorf("%q shows %q", cues.Answer, shown)
		}
		threeWay := ruleIn(code, answer.YesNoMaybe)
		for cue, want := range map[string]string{cues.Yes: "yes", cues.No: "no", cues.Maybe: "maybe"} {
			checkReads(t, threeWay.FromProse, map[string]string{
				cue: want, cues.Answer + " " + cue + ".": want, cues.Answer + " **" + strings.ToUpper(cue) + "**": want,
			})
			checkReads(t, threeWay.FromGold, map[string]string{cue: want})
			checkEqual(t, threeWay, true, [2]string{cue, want})
		}
		checkReads(t, threeWay.FromProse, map[string]string{cues.Implies: none, cues.Answer + " " + cues.Paraphrase: none})
		checkReads(t, ruleIn(code, answer.YesNo).FromProse, map[string]string{cues.Answer + " " + cues.Maybe: none})
	}
}

func TestSeparators(t *testing.T) {
	checkProse(t, byLanguages{
		"de": {
			"Antwort: 70.000": "70000", "Antwort: 2,5": "2.5", "Antwort: 2.5": "2.5", "Antwort: 2,125": "2.125", "Antwort: 0.125": "0.125",
			"Antwort: 1.234.567,89": "1234567.89", "Antwort: 1,234,567.89": "1234567.89", "Antwort: 1234.567": "1234.567",
			"Antwort: 70 000,125": "70000.125", "Antwort: 70'000": "70000", "Antwort: 3,5/7": "0.5", "Antwort: 18 2023er": "18",
			"Antwort: 1.23.4": none, "Antwort: 3,4,5": none, "Antwort: 1.2345,6": none,

			"The answer is 2,125": "2125", "The answer is 70.000": "70000", "The answer is 2,5": "2.5", "The answer is 0,125": "0.125",
			`\boxed{2{,}125}`: "2125", `Antwort: $\boxed{2{,}125}$`: "2.125", `\boxed{70{.}000}`: "70000", `\boxed{70\ 000}`: "70000",
			"Summe: 2,125": "2.125", "70.000 €": "70000",
		},
		"es ru": {"Respuesta: $70,000": "70000", "Respuesta: 57,500": "57500", "Respuesta: 57.500": "57500", "Respuesta: 0,000": "0"},
		"zh":    {"答案是57，500美元。": "57500", "答案是70，000美元是她的利润": "70000", "答案是18，100个鸡蛋中剩下的。": "18"},
		"ru":    {"Ответ: 70.000": "70000", "Ответ: 70.500": "70.5"},
		"en de": {"Antwort: 2,125": "2.125", "Answer: 2,125": "2125", "Answer: 70.000": "70000", "Total: 2,125": "2125"},
		"fr":    {"Réponse : 70 000": "70000", "Réponse\u202f: 1\u202f234,5": "1234.5", "Réponse\u00a0: 70\u00a0000": "70000", "Réponse : 3.142": "3.142"},
		"hi":    {"उत्तर: १२,३४,५६७.५": "1234567.5", "उत्तर: 2,5": none},
		"ar":    {"الإجابة: \u200f٧٠٬٠٠٠": "70000", "الإجابة: \u061c-٢٫١٢٥": "-2.125", "الإجابة: ٧٠،٠٠٠": "70000", "الإجابة: ١٨، لأن": "18"},
		"ar de": {"الإجابة: ٢٫١٢٥": "2.125"},
		"ja":    {"答え：１，２３４．５": "1234.5", "答え：－３": "-3", "答え：18、20ではない": "18"},
		"pt":    {"Resposta: 70.000": "70000", "Resposta: 2,5": "2.5"},
		"xx ?":  {"Answer: 70.000": "70", "Answer: 2,5": none, "Answer: 70 000": "70000"},
		"":      {"Answer: ১৮": "18", "Answer：𝟙𝟠": "18", "Answer: 70.000": "70"},
	}, answer.Numbers)
}

func TestAnOutputsOtherNumbersShowItsSeparators(t *testing.T) {
	checkProse(t, byLanguages{
		"de": {
			"$50,000 + $7,500\nAntwort: $57,500": "57500", "1,250,000 / 10\nAntwort: 125,250": "125250", "1,000 * 0,5\nAntwort: 2,125": "2.125",
			"0.375 * 3\nThe answer is 1.125": "1.125", "2.5 * 23.000\nThe answer is 57.500": "57500", "Schritt 1.1\nAntwort: 57.500": "57500",
		},
		"es": {"4,25 / 2\nRespuesta: 2,125": "2.125", "2.5 * 850\nRespuesta: 2,125": "2125"},
		"ru": {"50.000 + 7.500\nОтвет: 57.500": "57500"},
		"":   {"1.000 + 1.125\nAnswer: 2.125": "2.125"},
	}, answer.Numbers)
}

func TestAnOutputMayOpenWithItsOwnQuestion(t *testing.T) {
	checkProse(t, byLanguages{
		"de": {
			"**Frage:** 9 mal 2?\nAntwort: 18\nFrage: 5?\nAntwort: 7": "18", "\nQuestion: 9 times 2?\nAnswer: 18": "18",
			"Frage: 16 Eier": none, "Frage:\n16": none, "Ich weiß es nicht.\nFrage: 5?\nAntwort: 7": none,
		},
		"zh": {"问题：有16个蛋。\n答案：18": "18"},
		"":   {"Q: 5?\nThe answer is 7": none},
	}, answer.Numbers)
}

func TestWhatIsDeniedIsNoAnswer(t *testing.T) {
	checkProse(t, byLanguages{
		"de": {
			"Die Antwort ist nicht 18, sondern 20.": none, "Die Antwort ist also nicht **18**.": none, "Antwort: 20\nDie Antwort ist nicht 18.": "20",
			"Antwort: 18 nicht verkaufte Eier": "18", "Antwort: nicht mehr als 18": none, "Antwort: 18, nicht 20": "18",
		},
		"hi": {"उत्तर 18 नहीं है।": none, "उत्तर: 18 छात्र नहीं आए।": "18"},
		"ja": {"答えは18ドルではありません。": none, "答えは**18**ではない。": none},
		"ko": {"정답은 18이 아닙니다.": none},
		"tr": {"Cevap 18 değil.": none},
	}, answer.Numbers)
	checkProse(t, byLanguages{
		"de": {"Antwort: A ist falsch, B ist richtig.": none, "Antwort: B, nicht A": "B"},
		"ja": {"答えはAではなくBです。": none},
		"ru": {"Ответ: вариант A неверен": none},
		"tr": {"Cevap: B değil, A": none},
		"zh": {"答案：（A）不对，B正确": none, "答案是B。\n答案A不正确。": "B"},
	}, answer.Letters, "x", "y")
}

func TestARemarkOnAnAnswerIsNoMarker(t *testing.T) {
	checkProse(t, byLanguages{
		"de": {"Antwort: 18\nDie Antwort ist richtig, da 9 Eier bleiben.": "18"},
		"ja": {"答え：18\nこの答えは9個の卵に基づきます。": "18"},
		"zh": {"答案：18\n这个答案是用9个鸡蛋算出的。": "18"},
	}, answer.Numbers)
	checkProse(t, byLanguages{
		"de": {"Antwort: Ja\nDie andere Antwort ist falsch.": "yes"},
		"hi": {"इसका कोई उत्तर नहीं है।": none},
		"zh": {"答案：否\n这个答案是对的。": "no"},
	}, answer.YesNo)
}

func TestANumberThatSetsTheSceneIsNoAnswer(t *testing.T) {
	checkProse(t, byLanguages{
		"en": {"Answer: In 10 years he is 109.": "109", "Answer: It ends in 2 hours and 20 minutes.": none, "Answer: 11 and 11/22 litres": "11.5"},
		"de": {"Antwort: Nach 60 Tagen hat sie 16 $ ausgegeben.": "16", "Antwort: Sie verkauft die 9 Eier für 18 $.": "18", "Antwort: Nach 13 Jahren.": "13"},
		"fr": {"Réponse : Dans 10 ans, il aura 109 ans.": "109", "Réponse : Elle mange 7 douzaines en 4 semaines.": "7"},
		"es": {"Respuesta: Después de 60 días habrá gastado $16.": "16", "Respuesta: En 13 años.": "13"},
		"ru": {"Ответ: через 10 лет ему будет 109 лет.": "109"},
		"tr": {"Cevap: 10 yıl sonra 109 yaşında olacak.": "109"},
		"hi": {"उत्तर: 10 साल बाद वह 109 साल का होगा।": "109"},
		"zh": {"答案：10年后，他109岁。": "109", "答案：13年后。": "13"},
		"ja": {"答え：10年後、彼は109歳です。": "109"},
		"ko": {"답: 10년 후 그는 109살입니다.": "109"},
	}, answer.Numbers)
}

func TestAnAnswerMayLookLikeAScene(t *testing.T) {
	checkProse(t, byLanguages{
		"en": {
			"Answer: In 3 hours (180 minutes).": "3", "Answer: After 3 to 4 days.": none,
			"Answer: In 7 days, 14 hours are spent.": "14", "Answer: For 5 children (all with hats), it costs 18.": "18",
		},
		"de": {"Antwort: Sie verdient am Tag 18 Dollar, also 126 pro Woche.": "18", "Antwort: nach 3 bis 4 Tagen": none, "Antwort: 2 Stunden also 120 Minuten": "2"},
		"fr": {"Réponse : Au bout de 13 ans, car il faut 12 ans pour rembourser.": "13", "Réponse : 2 heures soit 120 minutes": "2"},
		"es": {"Respuesta: En **13 años**, ya que a los 12 empata.": "13", "Respuesta: Aumentó en 25%, de 80 a 100.": "25"},
		"ru": {"Ответ: через 3 часа (180 минут).": "3", "Ответ: через 3 часа 20 минут.": none},
		"zh": {"答案：13年后（第12年收支平衡）。": "13", "答案：18（最后一天卖了9个）": "18", "答案：18件内衣，每件2元": "18"},
	}, answer.Numbers)
}

func TestAWorkedAnswerInAnotherLanguage(t *testing.T) {
	checkProse(t, byLanguages{
		"es": {"Respuesta: 5 horas * 7 días = 35 horas": "35", "Respuesta: 1 hora y 40 minutos": none},
		"fr": {"Réponse : Il donne au garçon 5 billes sur ses 12.": "5", "Réponse : 2 heures et 20 minutes": none},
		"de": {"Antwort: 2 Stunden und 20 Minuten": none},
	}, answer.Numbers)
}

func TestScales(t *testing.T) {
	checkProse(t, byLanguages{
		"zh": {
			"答案：2.5万": "25000", "答案：7万5千元": "75000", "答案：1亿2000万": "120000000", "答案：3千万": "30000000", "答案：-2万": "-20000",
			"答案：1万零5": "10005", "答案：1/2万": "5000", "答案：2万 + 5万 = 7万": "70000", "答案：5千克": "5", "答案：负5": "-5", "答案：4分之3": "0.75",
			"答案是十八。": "18", "答案是一百零五个": "105", "答案是两万五千美元": "25000", "答案是三点五": "3.5", "答案是一共18个": "18",
			"答案：7万5": none, "答案是一个整数": none, "答案是十分明显的": none, "答案是三分之一": none,
		},
		"ja": {"答え: 7万": "70000", "答えは7万5000円です。": "75000", "答えは二万千です": "21000"},
		"ko": {"정답은 7만 5천 원입니다.": "75000", "정답: 3조각": "3", "정답: 5만큼": "5"},
		"th": {"คำตอบคือ 7 หมื่นบาท": "70000", "คำตอบ: 5 พันธุ์": "5"},
		"hi": {"उत्तर: 1 लाख 20 हज़ार रुपये": "120000", "उत्तर: 2.5 करोड़": "25000000"},
		"bn": {"উত্তর: ৭০ হাজার টাকা": "70000"},
		"de": {"Antwort: 2,5 Millionen Euro": "2500000", "Antwort: 3 Mio. €": "3000000", "Antwort: 3 Millionäre": "3", "Antwort: minus 4": "-4"},
		"es": {"Respuesta: 70 mil": "70000", "Respuesta: 2 mil millones": "2000000000", "Respuesta: 5 millas": "5", "Respuesta: al menos 5": none},
		"ru": {"Ответ: 70 тыс. рублей": "70000"},
		"fr": {"Réponse : 18 mille-feuilles": "18", "Réponse : 2 millions et demi": none},
		"vi": {"Đáp án: 2 triệu 500 nghìn": "2500000", "Đáp án: 2 triệu rưỡi": none, "Đáp án: 2 triệu 5": none, "Đáp án: 3 tỷ lệ": "3"},
		"sw": {"Jibu ni elfu 70 na 500": none, "Jibu ni shilingi elfu 70.": "70000", "Jibu: milioni 2 elfu 500": "2500000"},
	}, answer.Numbers)
}

func TestHowChatModelsEnd(t *testing.T) {
	checkProse(t, byLanguages{
		"ar": {"إذن، الإجابة النهائية هي **١٨ دولارًا**.": "18", "الجواب 18 دولارًا.": "18"},
		"bg": {"Следователно отговорът е 18 лв.": "18"},
		"bn": {"সুতরাং, উত্তর হল ১৮ ডলার। ৯টি ডিম বাকি।": "18", "উত্তরঃ ১৮টি": "18", "তাই উত্তর ১৮।": "18", "মোট খরচ: ১৮ টাকা": "18"},
		"de": {
			"**Antwort:** Janet verdient täglich **18 $**.": "18", "Die Antwort lautet also:\n\n$$18$$\n\nFür 9 Eier.": "18",
			"Daher ist die Antwort 18.": "18", "Die Antwort ist ca. 18.": "18", "Antwort: 18\n\n**Frage 2:** 5?\nAntwort: 7": "18",
			"Sie verdient 18 Dollar.": none, "Die Antwort folgt in 3 Schritten.": none, "Verantwortung ist 1 Wort.": none,
		},
		"el": {"Η τελική απάντηση είναι 18 €.": "18", "ΑΠΑΝΤΗΣΗ: 18\n2 + 3": "18"},
		"es": {`Por lo tanto, la respuesta final es $\boxed{18}$.`: "18"},
		"et": {"Seega vastus on 18 eurot.": "18"},
		"fr": {"La réponse est donc **18 $**.": "18", "**Réponse finale :** 18\nQuestion : 5 ?\nRéponse : 7": "18"},
		"hi": {"अतः उत्तर ₹१८ है।": "18", "इसलिए, सही उत्तर **18 रुपये** है।": "18", "उत्तर: रु. 18": "18", "वह उत्तर 5 किमी चलता है।": none},
		"ht": {"Kidonk, repons lan se 18 dola.": "18"},
		"id": {"Jadi, jawabannya adalah Rp18.000.": "18000", "Jadi jawabannya 18.": "18"},
		"it": {"Quindi la risposta corretta è 18 €.": "18"},
		"ja": {"したがって、答えは**18ドル**です。残りは9個。": "18", "答え：１８": "18", "18ドルです。": "18", "彼女は18ドル稼ぎます。": none},
		"ko": {"따라서 정답은 **18달러**입니다.": "18", "답: 18개": "18"},
		"qu": {"Chaymi kutichiyqa 18.": "18"},
		"ru": {"**Ответ:** 18 долларов.": "18", "Итак, ответ — 18.": "18", "Ответ - 18": "18"},
		"sw": {"Kwa hivyo, jibu ni $18.": "18"},
		"ta": {"எனவே, விடை 18 ஆகும்.": "18"},
		"te": {"కాబట్టి సమాధానం ౧౮ డాలర్లు.": "18", "**జవాబు:** రూ. 18": "18"},
		"th": {"ดังนั้นคำตอบคือ ๑๘ ดอลลาร์ครับ": "18", "ตอบ 18 บาท": "18"},
		"tr": {"Bu nedenle cevap 18'dir.": "18", "Doğru cevap 18 dolardır.": "18", "Cevap 3 adımda bulunur.": none},
		"ur": {"لہذا جواب ۱۸ ہے۔": "18"},
		"vi": {"Vậy đáp án là 18.000 đồng.": "18000", "Đáp số: 18 quả": "18"},
		"zh": {
			"答案是 18。\n问题：有5个\n答案是 7。": "18", "答案是18。问题：有5个，答案是7。": "18", `因此，最终答案为：\(\boxed{18}\)`: "18",
			"**答：** 她每天赚18美元。": "18", "总计：18美元": "18", "18美元": "18", "答案是18。\n检查答案是否正确：9 + 9": "18",
			"答案是未知的。还剩5个。": none, "现在我们把她剩下的全部加起来：16": none, "解答：先算16个鸡蛋。\n然后": none,
		},
	}, answer.Numbers)
}

func TestVerdictsInOtherLanguages(t *testing.T) {
	checkProse(t, byLanguages{
		"en": {
			"Answer: maybe": "maybe", "So it is **entailment**.": "yes", "The answer is a contradiction.": "no", "Label: Neutral": "maybe",
			"Maybe. It depends.": "maybe", "The answer is probably no.": "no",
			"Answer: yes, no or maybe": none, "Answer: yes, no, maybe": none, "Answer: perhaps, no": none,
			"Answer: no, maybe because it rains": "no", "Answer: not entailment": none, "Maybe she left.": none, "Antwort: ja": none,
		},
		"de": {
			"Die Antwort lautet also **Ja**.": "yes", "Nein, das folgt nicht.": "no", "Antwort: „nein“": "no", "The answer is no it is not": "no",
			"Das ist ja klar.": none, "Antwort: Ja oder nein": none, "Antwort: Ja, nein oder vielleicht": none, "Antwort: Januar": none,
		},
		"es": {
			"La respuesta es que sí.": "yes", "Respuesta: ¡Sí!": "yes", "Respuesta: no porque difieren": "no", "Respuesta: tal vez": "maybe",
			"Respuesta: no sé": none, "Respuesta: no he podido": none, "Respuesta: si llueve": none, "No se sabe.": none,
		},
		"fr": {"Réponse : « oui »": "yes", "Oui ! Les deux.": "yes", "Réponse : non déterminé": none},
		"el": {"ΑΠΑΝΤΗΣΗ: ΟΧΙ": "no", "Η απάντηση είναι ναι.": "yes", "Απάντηση: όχι απαραίτητα": none},
		"ht": {"Repons lan se non.": "no", "Repons: non li se Jan": none},
		"sw": {"Jibu ni la.": "no", "Jibu ni la kushangaza.": none, "Jibu: sijui": none},
		"tr": {"Cevap: HAYIR": "no", "Cevap evettir.": "yes", "Cevap: hayırlı": none},
		"vi": {"Đáp án: có thể": "maybe", "Đáp án là Có.": "yes", "Đáp án: không biết": none, "Đáp án: không thể": none},
		"ru": {"Ответ — нет.": "no", "Ответ: нет данных": none, "Ответ: даже так": none},
		"hi": {"इसलिए उत्तर हाँ है।": "yes", "उत्तर **नहीं** है।": "no", "उत्तर: नहीं पता": none},
		"ar": {"الإجابة هي لا، لأن": "no", "الإجابة: لا أعرف": none},
		"ja": {
			"答えは「いいえ」です。": "no", "答えははいです。": "yes", "はい、同じ意味です。": "yes", "答え：はいかいいえ": none,
			"はい、わかりました。\n意味が異なります。": none,
		},
		"ko": {"정답은 아니요입니다.": "no", "정답: 예를 들어": none, "정답: 네 개": none},
		"th": {"คำตอบคือไม่ใช่ครับ": "no", "คำตอบ: ใช่ ทั้งสองเหมือนกัน": "yes", "คำตอบ: ไม่ทราบ": none, "คำตอบ: ใช่ หรือ ไม่": none, "คำตอบ: ใช่ไหม": none},
		"zh": {
			"答案：不是。": "no", "答案是是。": "yes", "答案是否。": "no", "答案是否定的。": "no", "答案：**是**（意思相同）": "yes", "是的，意思相同。": "yes",
			"答案：不知道": none, "答案：是否相同": none, "答案：是或否": none, "答案：是 / 否": none, "答案：不可能": none, "答案：是、否或可能": none,
		},
	}, answer.YesNoMaybe)
	checkReads(t, ruleFor(answer.YesNo).FromGold, map[string]string{"entailment": none, "neutral": none})
}

func TestOptionsInOtherLanguages(t *testing.T) {
	checkProse(t, byLanguages{
		"zh": {
			"答案：（Ａ）": "A", "答案是【B】": "B", "答案是（B）他饿了。": "B", "答案是选项B。": "B", "答案：A选项": "A", "答案是下雨了，路很滑。": "A",
			"答案：A或B": none, "答案：A、B": none, "答案：（A）和（B）": none, "答案：C": none,
		},
		"ja": {"答えはＢです。": "B", "答えは「A」です。": "A"},
		"ko": {"정답은 A입니다.": "A"},
		"th": {"คำตอบคือ ข้อ ข": "B", "คำตอบ: A ครับ": "A"},
		"ta": {"எனவே விடை (B) ஆகும்.": "B"},
		"tr": {"Doğru cevap A seçeneğidir.": "A", "Cevap: B'dir.": "B", "Cevap: B veya A": none},
		"it": {"La risposta corretta è la B.": "B", "Risposta: A perché piove": "A", "Risposta: B o A": none, "Risposta: a casa": none},
		"de": {"Antwort: A ist richtig.": "A", "Antwort: (a) Regen oder (b) Hunger": none, "Antwort: B und A": none},
		"ru": {"Ответ: вариант Б.": "B", "Ответ: А если нет": none},
	}, answer.Letters, "下雨了，路很滑。", "他饿了。")
	checkProse(t, byLanguages{"de": {"Antwort: 70.000": "B", "Antwort: 2.5": "C"}}, answer.Letters, "70", "70000", "2,5")
}

func TestTextInOtherLanguages(t *testing.T) {
	checkProse(t, byLanguages{
		"zh": {"答案是北京。它很大。": "北京", "答案：北京，因为它是首都": "北京", "答案：《三体》": "三体", "它在北方。它很大，人也很多，历史也很长。": none},
		"ja": {"答えは「東京」です。": "東京", "答えは**東京**です。": "東京"},
		"hi": {"उत्तर: दिल्ली है। वह बड़ी है।": "दिल्ली"},
		"tr": {"Cevap: Ankara'dır.": "Ankara", "Cevap: Bahadır": "Bahadır"},
		"de": {"Die Antwort ist „Berlin“, weil es so ist.": "Berlin", "Antwort: 3. Oktober 1990": "3. Oktober 1990", "Antwort: 3. Das ist so.": "3"},
		"fr": {"Réponse : le car bleu": "le car bleu", "Réponse : Paris car elle est grande": "Paris"},
	}, answer.Texts)
	checkEqual(t, ruleFor(answer.Texts), true, [][2]string{{"কক্ষ ১৮।", "কক্ষ 18"}, {"\u200fالقاهرة", "القاهرة"}}...)
}

func TestGoldsKeepEnglishSeparators(t *testing.T) {
	checkReads(t, ruleIn("de", answer.Numbers).FromGold, map[string]string{
		"2,125": "2125", "2.125": "2.125", "১৮": "18", "２，１２５": "2125", "٢٫٥": "2.5",
		"2,5": none, "２，５": none, "1.234,5": none, "70 000": "70000", "7万": none,
	})
}

func TestConcludesIn(t *testing.T) {
	for line, want := range map[string]bool{
		"Die Antwort ist 18.": true, "The answer is 18.": true, "所以答案是18。": true, "अतः उत्तर 18 है।": true, "#### ১৮": true,
		"Die Antwort lautet also:": false, "Schritt 1: Sie hat 16.": false, "Um die Antwort zu finden, addiere 5.": false,
		"答案是多少？": false, "答案是：": false, "解答：先算鸡蛋。": false, "उत्तर दिशा में 5 किमी": false, "Réponse : 18": false,
	} {
		if got := answer.Concludes(line, "de", "zh", "hi"); got != want {
			t.Errorf("Concludes(%q) = %v", line, got)
		}
	}
}

func TestLanguagesShown(t *testing.T) {
	for output, want := range map[string]string{
		"Antwort: 70.000": "de", "جواب 18 ہے": "ur", "答：18": "ja zh", `\boxed{7만}`: "ko",
		"The answer is 18 million, café or not.": "", "The vastus lateralis is a muscle.": "",
	} {
		if got := strings.Join(answer.LanguagesShown(output), " "); got != want {
			t.Errorf("%q shows %q, want %q", output, got, want)
		}
	}
}

// printers write numbers as a language does: in its usual digits, in Latin ones and in its script's.
func printers(code string) (all []*message.Printer) {
	own := map[string]string{"hi": "deva", "ja": "fullwide", "ta": "tamldec", "te": "telu", "th": "thai", "ur": "arabext", "zh": "fullwide"}
	for _, digits := range []string{"", "latn", own[code]} {
		tag, _ := cldr.Make(code).SetTypeForKey("nu", digits)
		all = append(all, message.NewPrinter(tag))
	}
	return all
}

func TestMGSMGoldsInTheirOwnFormat(t *testing.T) {
	count := 0
	for code := range strings.FieldsSeq("bn de en es fr ja ru sw te th zh") {
		data, err := os.ReadFile(testkit.Shared(t, "benchmarks/mgsm/mgsm_"+code+".tsv"))
		if err != nil {
			t.Fatal(err)
		}
		rule, formats, seen := ruleIn(code, answer.Numbers), printers(code), map[string]bool{}
		for line := range strings.Lines(string(data)) {
			count++
			_, gold, _ := strings.Cut(strings.TrimSpace(line), "\t")
			if seen[gold] {
				continue
			}
			seen[gold] = true
			var value int
			if _, err := fmt.Sscan(strings.ReplaceAll(gold, ",", ""), &value); err != nil {
				t.Fatal(err)
			}
			cases := map[string]string{}
			for _, p := range formats {
				cases[language.CuesOf(code).Answer+" "+p.Sprint(number.Decimal(value))] = fmt.Sprint(value)
			}
			checkReads(t, rule.FromProse, cases)
			checkReads(t, rule.FromGold, map[string]string{gold: fmt.Sprint(value)})
		}
	}
	if count != 2750 {
		t.Errorf("read %d golds, want 2750", count)
	}
}

func TestNumbersReadAsTheirLanguageWritesThem(t *testing.T) {
	testkit.SeedProperties(t, 1500)
	rapid.Check(t, func(t *rapid.T) {
		code := rapid.SampledFrom(language.WithCues()).Draw(t, "language")
		p := printers(code)[rapid.IntRange(0, 2).Draw(t, "digits")]
		value := float64(rapid.Int64Range(-1e12, 1e12).Draw(t, "figures")) / rapid.SampledFrom([]float64{1, 10, 100, 1000}).Draw(t, "divisor")
		text := language.CuesOf(code).Answer + " " + p.Sprint(number.Decimal(value))
		if code == "es" { // its 2,125 needs another number to show that the comma is decimal
			text = "0,5\n" + text
		}
		if got, want := first(ruleIn(code, answer.Numbers).FromProse(text)), first(numbers.FromValue(fmt.Sprint(value))); got != want {
			t.Fatalf("%q reads as %q, want %q", text, got, want)
		}
	})
}

func TestAnswersAreEnglishInEveryLanguage(t *testing.T) {
	testkit.SeedProperties(t, 1500)
	pieces := rapid.SampledFrom([]string{
		"Antwort: ", "答案是", "उत्तर ", "Jibu ni ", "问题：", `\boxed{`, "}", "**", "\n", " ", "。", "，", ",", ".", "（", "）", "\u200f", "-", "/",
		"7", "১৮", "000", "万", "千", "十八", " Mio.", "elfu ", "ja", "不是", "可能", "Ｂ", "或", " है", "「", "」", "\xff",
	})
	rapid.Check(t, func(t *rapid.T) {
		of, text := rapid.SampledFrom(answer.Types).Draw(t, "type"), strings.Join(rapid.SliceOfN(pieces, 0, 7).Draw(t, "text"), "")
		rule := ruleIn("de zh hi sw", of)
		for _, got := range []string{first(rule.FromProse(text)), first(rule.FromProse("答案：" + text)), first(rule.FromGold(text))} {
			for _, again := range []answer.Rule{rule, ruleFor(of)} {
				if first(again.FromGold(got)) != got || again.Equal(got, got) != (got != none) {
					t.Fatalf("%q reads again as %q", got, first(again.FromGold(got)))
				}
			}
		}
	})
}

// Multiplying these out would make a number of any length.
func TestEnormousScales(t *testing.T) {
	checkProse(t, byLanguages{"zh": {"答案：1" + strings.Repeat("万", 1<<10): none, "答案：1e4095万": none}}, answer.Numbers)
}
