# A model wrote these cues, and no native speaker has checked them.
en:
  question: "Question:"
  answer: "Answer:"
  stepwise: Solve this step by step in English, one step to a line.
  closing: End with a line that holds only "Answer:" and the answer.
  alone: Give the answer alone, with no reasoning.
  letter: The answer is the letter of the right option.
  opening: Let us take it step by step.
  "yes": "yes"
  "no": "no"
  maybe: maybe
  cause: What was the cause?
  effect: What happened as a result?
  premise: "Premise:"
  hypothesis: "Hypothesis:"
  implies: Does the premise imply the hypothesis? Yes, no or maybe?
  first: "Sentence 1:"
  second: "Sentence 2:"
  paraphrase: Do the two sentences mean the same? Yes or no?
ar:
  question: "السؤال:"
  answer: "الإجابة:"
  stepwise: حُلّ المسألة خطوة بخطوة باللغة العربية، واكتب كل خطوة في سطر.
  closing: اختم بسطر لا يحتوي إلا على «الإجابة:» ثم الإجابة.
  alone: اذكر الإجابة فقط، دون أي شرح.
  letter: الإجابة هي حرف الخيار الصحيح.
  opening: لنتناول المسألة خطوة بخطوة.
  "yes": نعم
  "no": لا
  maybe: ربما
  cause: ماذا كان السبب؟
  effect: ماذا حدث نتيجة لذلك؟
  premise: "المقدمة:"
  hypothesis: "الفرضية:"
  implies: هل تستلزم المقدمة الفرضية؟ نعم أم لا أم ربما؟
  first: "الجملة 1:"
  second: "الجملة 2:"
  paraphrase: هل للجملتين المعنى نفسه؟ نعم أم لا؟
bg:
  question: "Въпрос:"
  answer: "Отговор:"
  stepwise: Реши задачата стъпка по стъпка на български, с по една стъпка на ред.
  closing: Завърши с ред, който съдържа само „Отговор:“ и отговора.
  alone: Дай само отговора, без обяснения.
  letter: Отговорът е буквата на верния вариант.
  opening: Нека разсъждаваме стъпка по стъпка.
  "yes": да
  "no": не
  maybe: може би
  cause: Каква беше причината?
  effect: Какво се случи в резултат на това?
  premise: "Предпоставка:"
  hypothesis: "Хипотеза:"
  implies: Следва ли хипотезата от предпоставката? Да, не или може би?
  first: "Изречение 1:"
  second: "Изречение 2:"
  paraphrase: Означават ли двете изречения едно и също? Да или не?
bn:
  question: "প্রশ্ন:"
  answer: "উত্তর:"
  stepwise: বাংলায় ধাপে ধাপে সমাধান করুন, প্রতি লাইনে একটি করে ধাপ লিখুন।
  closing: শেষ লাইনে শুধু "উত্তর:" এবং তার পরে উত্তরটি লিখুন।
  alone: কোনো ব্যাখ্যা ছাড়া শুধু উত্তরটি দিন।
  letter: উত্তর হবে সঠিক বিকল্পের অক্ষরটি।
  opening: চলুন, ধাপে ধাপে এগোই।
  "yes": হ্যাঁ
  "no": না
  maybe: হয়তো
  cause: এর কারণ কী ছিল?
  effect: এর ফলে কী ঘটল?
  premise: "প্রদত্ত বাক্য:"
  hypothesis: "অনুমান:"
  implies: প্রদত্ত বাক্য থেকে কি অনুমানটি প্রমাণিত হয়? হ্যাঁ, না অথবা হয়তো?
  first: "বাক্য 1:"
  second: "বাক্য 2:"
  paraphrase: বাক্য দুটির অর্থ কি একই? হ্যাঁ অথবা না?
de:
  question: "Frage:"
  answer: "Antwort:"
  stepwise: Löse die Aufgabe Schritt für Schritt auf Deutsch, mit einem Schritt pro Zeile.
  closing: Schließe mit einer Zeile, in der nur „Antwort:“ und die Antwort stehen.
  alone: Nenne nur die Antwort, ohne Begründung.
  letter: Die Antwort ist der Buchstabe der richtigen Option.
  opening: Gehen wir Schritt für Schritt vor.
  "yes": ja
  "no": nein
  maybe: vielleicht
  cause: Was war die Ursache?
  effect: Was geschah als Folge?
  premise: "Prämisse:"
  hypothesis: "Hypothese:"
  implies: Folgt die Hypothese aus der Prämisse? Ja, nein oder vielleicht?
  first: "Satz 1:"
  second: "Satz 2:"
  paraphrase: Bedeuten die beiden Sätze dasselbe? Ja oder nein?
el:
  question: "Ερώτηση:"
  answer: "Απάντηση:"
  stepwise: Λύσε το πρόβλημα βήμα προς βήμα στα ελληνικά, με ένα βήμα σε κάθε γραμμή.
  closing: Τελείωσε με μια γραμμή που περιέχει μόνο «Απάντηση:» και την απάντηση.
  alone: Δώσε μόνο την απάντηση, χωρίς αιτιολόγηση.
  letter: Η απάντηση είναι το γράμμα της σωστής επιλογής.
  opening: Ας το δούμε βήμα προς βήμα.
  "yes": ναι
  "no": όχι
  maybe: ίσως
  cause: Ποια ήταν η αιτία;
  effect: Τι συνέβη ως αποτέλεσμα;
  premise: "Προκείμενη:"
  hypothesis: "Υπόθεση:"
  implies: Προκύπτει η υπόθεση από την προκείμενη; Ναι, όχι ή ίσως;
  first: "Πρόταση 1:"
  second: "Πρόταση 2:"
  paraphrase: Έχουν οι δύο προτάσεις το ίδιο νόημα; Ναι ή όχι;
es:
  question: "Pregunta:"
  answer: "Respuesta:"
  stepwise: Resuelve el problema paso a paso en español, con un paso por línea.
  closing: Termina con una línea que contenga solo «Respuesta:» y la respuesta.
  alone: Da solo la respuesta, sin explicaciones.
  letter: La respuesta es la letra de la opción correcta.
  opening: Vayamos paso a paso.
  "yes": sí
  "no": "no"
  maybe: quizás
  cause: ¿Cuál fue la causa?
  effect: ¿Qué ocurrió como consecuencia?
  premise: "Premisa:"
  hypothesis: "Hipótesis:"
  implies: ¿Se deduce la hipótesis de la premisa? ¿Sí, no o quizás?
  first: "Oración 1:"
  second: "Oración 2:"
  paraphrase: ¿Significan lo mismo las dos oraciones? ¿Sí o no?
et:
  question: "Küsimus:"
  answer: "Vastus:"
  stepwise: Lahenda ülesanne samm-sammult eesti keeles, iga samm eraldi real.
  closing: Lõpeta reaga, kus on ainult „Vastus:“ ja vastus.
  alone: Anna ainult vastus, ilma põhjenduseta.
  letter: Vastuseks on õige variandi täht.
  opening: Liigume samm-sammult.
  "yes": jah
  "no": ei
  maybe: võib-olla
  cause: Mis oli selle põhjus?
  effect: Mis selle tagajärjel juhtus?
  premise: "Eeldus:"
  hypothesis: "Hüpotees:"
  implies: Kas hüpotees järeldub eeldusest? Jah, ei või võib-olla?
  first: "Lause 1:"
  second: "Lause 2:"
  paraphrase: Kas need kaks lauset tähendavad sama? Jah või ei?
fr:
  question: "Question:"
  answer: "Réponse:"
  stepwise: Résous le problème étape par étape en français, avec une étape par ligne.
  closing: 'Termine par une ligne qui contient seulement « Réponse: » et la réponse.'
  alone: Donne seulement la réponse, sans explication.
  letter: La réponse est la lettre de la bonne option.
  opening: Procédons étape par étape.
  "yes": oui
  "no": non
  maybe: peut-être
  cause: Quelle en était la cause ?
  effect: Quelle en a été la conséquence ?
  premise: "Prémisse:"
  hypothesis: "Hypothèse:"
  implies: La prémisse implique-t-elle l'hypothèse ? Oui, non ou peut-être ?
  first: "Phrase 1:"
  second: "Phrase 2:"
  paraphrase: Les deux phrases ont-elles le même sens ? Oui ou non ?
hi:
  question: "प्रश्न:"
  answer: "उत्तर:"
  stepwise: इसे हिंदी में चरण-दर-चरण हल करें और हर पंक्ति में एक चरण लिखें।
  closing: अंतिम पंक्ति में केवल "उत्तर:" और उसके बाद उत्तर लिखें।
  alone: बिना किसी व्याख्या के केवल उत्तर दें।
  letter: उत्तर सही विकल्प का अक्षर है।
  opening: आइए, एक-एक चरण करके आगे बढ़ें।
  "yes": हाँ
  "no": नहीं
  maybe: शायद
  cause: इसका कारण क्या था?
  effect: इसके परिणामस्वरूप क्या हुआ?
  premise: "आधार वाक्य:"
  hypothesis: "परिकल्पना:"
  implies: क्या आधार वाक्य से परिकल्पना सिद्ध होती है? हाँ, नहीं या शायद?
  first: "वाक्य 1:"
  second: "वाक्य 2:"
  paraphrase: क्या दोनों वाक्यों का अर्थ एक ही है? हाँ या नहीं?
ht:
  question: "Kesyon:"
  answer: "Repons:"
  stepwise: Rezoud pwoblèm nan etap pa etap an kreyòl ayisyen, ak yon etap sou chak liy.
  closing: Fini ak yon liy ki gen sèlman "Repons:" ak repons lan.
  alone: Bay repons lan sèlman, san esplikasyon.
  letter: Repons lan se lèt ki koresponn ak bon chwa a.
  opening: Ann avanse etap pa etap.
  "yes": wi
  "no": non
  maybe: petèt
  cause: Kisa ki te lakòz sa?
  effect: Kisa ki te rive kòm rezilta?
  premise: "Premis:"
  hypothesis: "Ipotèz:"
  implies: Èske premis la vle di ipotèz la vre? Wi, non oswa petèt?
  first: "Fraz 1:"
  second: "Fraz 2:"
  paraphrase: Èske de fraz yo vle di menm bagay? Wi oswa non?
id:
  question: "Pertanyaan:"
  answer: "Jawaban:"
  stepwise: Selesaikan soal ini langkah demi langkah dalam bahasa Indonesia, satu langkah per baris.
  closing: Akhiri dengan satu baris yang hanya berisi "Jawaban:" dan jawabannya.
  alone: Berikan jawabannya saja, tanpa penjelasan.
  letter: Jawabannya adalah huruf dari pilihan yang benar.
  opening: Mari kita kerjakan langkah demi langkah.
  "yes": ya
  "no": tidak
  maybe: mungkin
  cause: Apa penyebabnya?
  effect: Apa yang terjadi sebagai akibatnya?
  premise: "Premis:"
  hypothesis: "Hipotesis:"
  implies: Apakah hipotesis dapat disimpulkan dari premis? Ya, tidak, atau mungkin?
  first: "Kalimat 1:"
  second: "Kalimat 2:"
  paraphrase: Apakah kedua kalimat itu bermakna sama? Ya atau tidak?
it:
  question: "Domanda:"
  answer: "Risposta:"
  stepwise: Risolvi il problema passo dopo passo in italiano, con un passaggio per riga.
  closing: Concludi con una riga che contenga solo «Risposta:» e la risposta.
  alone: Dai solo la risposta, senza spiegazioni.
  letter: La risposta è la lettera dell'opzione corretta.
  opening: Procediamo un passo alla volta.
  "yes": sì
  "no": "no"
  maybe: forse
  cause: Qual è stata la causa?
  effect: Che cosa è successo di conseguenza?
  premise: "Premessa:"
  hypothesis: "Ipotesi:"
  implies: La premessa implica l'ipotesi? Sì, no o forse?
  first: "Frase 1:"
  second: "Frase 2:"
  paraphrase: Le due frasi hanno lo stesso significato? Sì o no?
ja:
  question: 質問：
  answer: 答え：
  stepwise: 日本語で、1行に1ステップずつ順を追って解いてください。
  closing: 最後の行には「答え：」とその答えだけを書いてください。
  alone: 理由は書かずに、答えだけを書いてください。
  letter: 答えは正しい選択肢のアルファベットです。
  opening: 順を追って考えましょう。
  "yes": はい
  "no": いいえ
  maybe: どちらともいえない
  cause: 原因は何でしたか？
  effect: その結果、何が起こりましたか？
  premise: 前提：
  hypothesis: 仮説：
  implies: 前提から仮説を導けますか？「はい」「いいえ」「どちらともいえない」のどれですか？
  first: 文1：
  second: 文2：
  paraphrase: 2つの文は同じ意味ですか？「はい」と「いいえ」のどちらですか？
ko:
  question: "질문:"
  answer: "정답:"
  stepwise: 한국어로 한 줄에 한 단계씩 차례대로 풀어 주세요.
  closing: 마지막 줄에는 "정답:"과 답만 적어 주세요.
  alone: 설명 없이 답만 적어 주세요.
  letter: 답은 올바른 선택지의 알파벳입니다.
  opening: 한 단계씩 살펴봅시다.
  "yes": 예
  "no": 아니요
  maybe: 아마도
  cause: 원인은 무엇이었습니까?
  effect: 그 결과 어떤 일이 일어났습니까?
  premise: "전제:"
  hypothesis: "가설:"
  implies: 전제에서 가설을 이끌어 낼 수 있습니까? 예, 아니요, 아마도 중 무엇입니까?
  first: "문장 1:"
  second: "문장 2:"
  paraphrase: 두 문장의 뜻이 같습니까? 예, 아니요 중 무엇입니까?
pt:
  question: "Pergunta:"
  answer: "Resposta:"
  stepwise: Resolva o problema passo a passo em português, com um passo por linha.
  closing: Termine com uma linha que contenha apenas “Resposta:” e a resposta.
  alone: Dê apenas a resposta, sem explicações.
  letter: A resposta é a letra da opção correta.
  opening: Vamos passo a passo.
  "yes": sim
  "no": não
  maybe: talvez
  cause: Qual foi a causa?
  effect: O que aconteceu como consequência?
  premise: "Premissa:"
  hypothesis: "Hipótese:"
  implies: A premissa implica a hipótese? Sim, não ou talvez?
  first: "Frase 1:"
  second: "Frase 2:"
  paraphrase: As duas frases significam o mesmo? Sim ou não?
qu:
  question: "Tapukuy:"
  answer: "Kutichiy:"
  stepwise: Kay sasachakuyta qhichwa simipi hukmanta hukmanta paskay, sapa siqipi huk ruwayllata qillqaspa.
  closing: Tukupay siqipiqa "Kutichiy:" nisqata, kutichiytawan qillqay, chayllata.
  alone: Kutichiyllata quy, mana sut'inchaspa.
  letter: Kutichiyqa allin akllanapa letranmi.
  opening: Hukmanta hukmanta qhawarisun.
  "yes": arí
  "no": mana
  maybe: ichapas
  cause: Imaraykutaq chay karqan?
  effect: Chayrayku imataq karqan?
  premise: "Ñawpaq rimay:"
  hypothesis: "Watuy:"
  implies: Ñawpaq rimayman hina, watuyqa chiqaqchu? Arí, mana utaq ichapas?
  first: "Rimay 1:"
  second: "Rimay 2:"
  paraphrase: Iskaynin rimaykuna kaqllatachu ninku? Arí icha mana?
ru:
  question: "Вопрос:"
  answer: "Ответ:"
  stepwise: Реши задачу шаг за шагом на русском языке, по одному шагу в строке.
  closing: В последней строке напиши только «Ответ:» и сам ответ.
  alone: Дай только ответ, без рассуждений.
  letter: Ответом служит буква правильного варианта.
  opening: Разберём задачу по шагам.
  "yes": да
  "no": нет
  maybe: возможно
  cause: Что было причиной?
  effect: Что произошло в результате?
  premise: "Посылка:"
  hypothesis: "Гипотеза:"
  implies: Следует ли гипотеза из посылки? Да, нет или возможно?
  first: "Предложение 1:"
  second: "Предложение 2:"
  paraphrase: Одинаков ли смысл этих двух предложений? Да или нет?
sw:
  question: "Swali:"
  answer: "Jibu:"
  stepwise: Tatua swali hili hatua kwa hatua kwa Kiswahili, hatua moja katika kila mstari.
  closing: Malizia kwa mstari wenye "Jibu:" na jibu lenyewe pekee.
  alone: Toa jibu pekee, bila maelezo.
  letter: Jibu ni herufi ya chaguo sahihi.
  opening: Twende hatua kwa hatua.
  "yes": ndiyo
  "no": hapana
  maybe: labda
  cause: Sababu ilikuwa nini?
  effect: Matokeo yake yalikuwa nini?
  premise: "Kauli:"
  hypothesis: "Dhana:"
  implies: Je, kauli inathibitisha dhana? Ndiyo, hapana au labda?
  first: "Sentensi ya 1:"
  second: "Sentensi ya 2:"
  paraphrase: Je, sentensi hizi mbili zina maana sawa? Ndiyo au hapana?
ta:
  question: "கேள்வி:"
  answer: "பதில்:"
  stepwise: இதைத் தமிழில் படிப்படியாகத் தீர்க்கவும்; ஒரு வரியில் ஒரு படியை எழுதவும்.
  closing: கடைசி வரியில் "பதில்:" என்பதையும் பதிலையும் மட்டும் எழுதவும்.
  alone: விளக்கம் இல்லாமல் பதிலை மட்டும் தரவும்.
  letter: சரியான தெரிவின் எழுத்தே பதில் ஆகும்.
  opening: படிப்படியாகப் பார்ப்போம்.
  "yes": ஆம்
  "no": இல்லை
  maybe: ஒருவேளை
  cause: இதற்குக் காரணம் என்ன?
  effect: இதன் விளைவாக என்ன நடந்தது?
  premise: "கூற்று:"
  hypothesis: "கருதுகோள்:"
  implies: கூற்றிலிருந்து கருதுகோள் பெறப்படுகிறதா? ஆம், இல்லை அல்லது ஒருவேளை?
  first: "வாக்கியம் 1:"
  second: "வாக்கியம் 2:"
  paraphrase: இரண்டு வாக்கியங்களும் ஒரே பொருளைத் தருகின்றனவா? ஆம் அல்லது இல்லை?
te:
  question: "ప్రశ్న:"
  answer: "సమాధానం:"
  stepwise: దీన్ని తెలుగులో దశలవారీగా పరిష్కరించండి; ఒక్కో పంక్తిలో ఒక్కో దశ రాయండి.
  closing: చివరి పంక్తిలో "సమాధానం:" అని రాసి, దాని తర్వాత సమాధానం మాత్రమే రాయండి.
  alone: వివరణ లేకుండా సమాధానం మాత్రమే ఇవ్వండి.
  letter: సరైన ఎంపికను సూచించే అక్షరమే సమాధానం.
  opening: ఒక్కో దశగా చూద్దాం.
  "yes": అవును
  "no": కాదు
  maybe: బహుశా
  cause: దీనికి కారణం ఏమిటి?
  effect: దీని ఫలితంగా ఏమి జరిగింది?
  premise: "ఆధార వాక్యం:"
  hypothesis: "పరికల్పన:"
  implies: ఆధార వాక్యం ప్రకారం పరికల్పన నిజమేనా? అవును, కాదు లేదా బహుశా?
  first: "వాక్యం 1:"
  second: "వాక్యం 2:"
  paraphrase: రెండు వాక్యాల అర్థం ఒకటేనా? అవును లేదా కాదు?
th:
  question: "คำถาม:"
  answer: "คำตอบ:"
  stepwise: จงแก้โจทย์นี้ทีละขั้นตอนเป็นภาษาไทย โดยเขียนบรรทัดละหนึ่งขั้นตอน
  closing: จบด้วยบรรทัดที่มีเพียง "คำตอบ:" ตามด้วยคำตอบ
  alone: ให้ตอบเฉพาะคำตอบ โดยไม่ต้องอธิบายเหตุผล
  letter: คำตอบคือตัวอักษรของตัวเลือกที่ถูกต้อง
  opening: มาคิดกันทีละขั้นตอน
  "yes": ใช่
  "no": ไม่ใช่
  maybe: อาจจะ
  cause: สาเหตุคืออะไร
  effect: ผลที่ตามมาคืออะไร
  premise: "ข้อตั้ง:"
  hypothesis: "สมมติฐาน:"
  implies: จากข้อตั้งสรุปได้ว่าสมมติฐานเป็นจริงหรือเปล่า ใช่ ไม่ใช่ หรือ อาจจะ
  first: "ประโยคที่ 1:"
  second: "ประโยคที่ 2:"
  paraphrase: ทั้งสองประโยคมีความหมายเหมือนกันหรือเปล่า ใช่ หรือ ไม่ใช่
tr:
  question: "Soru:"
  answer: "Cevap:"
  stepwise: Bu soruyu Türkçe olarak adım adım çöz ve her satıra bir adım yaz.
  closing: Yalnızca "Cevap:" ifadesini ve cevabı içeren bir satırla bitir.
  alone: Açıklama yapmadan yalnızca cevabı ver.
  letter: Cevap, doğru seçeneğin harfidir.
  opening: Adım adım ilerleyelim.
  "yes": evet
  "no": hayır
  maybe: belki
  cause: Bunun nedeni neydi?
  effect: Bunun sonucunda ne oldu?
  premise: "Öncül:"
  hypothesis: "Hipotez:"
  implies: Öncülden hipotez çıkarılabilir mi? Evet mi, hayır mı, belki mi?
  first: "Cümle 1:"
  second: "Cümle 2:"
  paraphrase: İki cümle aynı anlama mı geliyor? Evet mi, hayır mı?
ur:
  question: "سوال:"
  answer: "جواب:"
  stepwise: اسے اردو میں مرحلہ وار حل کریں اور ہر سطر میں ایک مرحلہ لکھیں۔
  closing: آخری سطر میں صرف "جواب:" اور اس کے بعد جواب لکھیں۔
  alone: کسی وضاحت کے بغیر صرف جواب دیں۔
  letter: جواب درست انتخاب کا حرف ہے۔
  opening: آئیے، مرحلہ وار آگے بڑھتے ہیں۔
  "yes": ہاں
  "no": نہیں
  maybe: شاید
  cause: اس کی وجہ کیا تھی؟
  effect: اس کے نتیجے میں کیا ہوا؟
  premise: "بیان:"
  hypothesis: "مفروضہ:"
  implies: کیا بیان سے مفروضہ ثابت ہوتا ہے؟ ہاں، نہیں یا شاید؟
  first: "جملہ 1:"
  second: "جملہ 2:"
  paraphrase: کیا دونوں جملوں کا مطلب ایک ہی ہے؟ ہاں یا نہیں؟
vi:
  question: "Câu hỏi:"
  answer: "Đáp án:"
  stepwise: Hãy giải từng bước bằng tiếng Việt, mỗi bước một dòng.
  closing: Kết thúc bằng một dòng chỉ gồm "Đáp án:" và đáp án.
  alone: Chỉ đưa ra đáp án, không giải thích.
  letter: Đáp án là chữ cái của lựa chọn đúng.
  opening: Chúng ta hãy làm từng bước một.
  "yes": có
  "no": không
  maybe: có thể
  cause: Nguyên nhân là gì?
  effect: Kết quả là điều gì đã xảy ra?
  premise: "Tiền đề:"
  hypothesis: "Giả thuyết:"
  implies: Tiền đề có suy ra giả thuyết không? Có, không hay có thể?
  first: "Câu 1:"
  second: "Câu 2:"
  paraphrase: Hai câu này có cùng nghĩa không? Có hay không?
zh:
  question: 问题：
  answer: 答案：
  stepwise: 请用中文逐步解答，每行写一个步骤。
  closing: 最后一行只写“答案：”和答案。
  alone: 请只给出答案，不要写推理过程。
  letter: 答案是正确选项的字母。
  opening: 我们一步一步来分析。
  "yes": 是
  "no": 否
  maybe: 可能
  cause: 原因是什么？
  effect: 结果发生了什么？
  premise: 前提：
  hypothesis: 假设：
  implies: 由前提能推出假设吗？请回答“是”“否”或“可能”。
  first: 句子1：
  second: 句子2：
  paraphrase: 这两个句子的意思相同吗？请回答“是”或“否”。
