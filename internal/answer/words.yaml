# A model wrote these lists, and no native speaker has checked them.
#
# Each language's cues for question, answer, yes, no and maybe are read too, and are not repeated here.
# Case does not matter, and the longest phrase wins.
#
#   answer         nouns that start a marker, with any adjective that follows them
#   is             what may follow such a noun in place of a colon
#   question       labels of a new question
#   lookalikes     phrases that hold a marker, or start like a scale or an opening verdict, and are none of these
#   filler         what may come before a letter, an option or a verdict
#   endings        verbs and particles that may follow an answer and end its clause
#   letters        the language's own letters for options
#   scales         words that multiply a number; scales_lead says that they may come before it
#   minus          words that negate the number that a statement opens with
#   abbreviations  those whose point does not end a sentence
#   counters       what may follow a number in Han numerals
#   not            what rejects the number or letter right after it
#   denials        what rejects the one right before it
#   remainders     what goes on with a number after a scale, and leaves it unread
#   about          what starts a few words between that noun and its verb
#   approvals      what calls the answer before it correct
#   bounds         what makes a limit of the number after it; bounds_after, of the one before it
#   scenes         what makes a mere circumstance of the number after it, as "after" does; scenes_after, of the one before it.
#                  A word that may as well lead to a price, such as "für", is left out
#   ranges         what joins the two ends of a range
#   months         from January on; | parts spellings
#   numerals       0 to 20, then the tens
ar:
  answer: [الاجابة, الجواب, إجابة, الإجابة النهائية, الإجابة الصحيحة, الجواب النهائي, الجواب الصحيح, فالإجابة, والإجابة, فالجواب, والجواب]
  is: [هي, هو]
  question: [سؤال]
  lookalikes: [هذه الإجابة, هذا الجواب]
  "yes": [أجل]
  "no": [كلا]
  maybe: [ربّما, محتمل, من المحتمل, ممكن]
  filler: [الخيار, إذن]
  or: [أو, أم]
  and: [و]
  because: [لأن, لأنه, لأنها]
  letters: {أ: A, ب: B, ج: C, د: D}
  scales: {1000: [ألف, ألفا, ألفًا, ألفاً, آلاف], 1000000: [مليون, ملايين], 1000000000: [مليار]}
  minus: [سالب]
  not: [ليس, ليست]
  denials: [خطأ, خاطئة, غير صحيح, غير صحيحة]
  remainders: [و, ونصف]
  bounds: [أقل من, أكثر من, أكبر من, على الأقل, بين]
  bounds_after: [على الأقل, على الأكثر]
  scenes: [بعد, في, خلال]
  ranges: [إلى]
  months: يناير فبراير مارس أبريل|إبريل مايو يونيو يوليو أغسطس سبتمبر أكتوبر نوفمبر ديسمبر
  about: [على, عن]
bg:
  answer: [отговорът]
  is: [е]
  lookalikes: [този отговор, отговорът е верен, отговорът е правилен]
  "yes": [вярно]
  "no": [невярно, не е вярно]
  maybe: [възможно, възможно е]
  filler: [вариант, опция, следователно]
  or: [или]
  and: [и]
  because: [защото, тъй като]
  letters: {А: A, Б: B}
  scales: {1000: [хиляди, хил], 1000000: [милион, милиона, млн], 1000000000: [милиард, милиарда, млрд]}
  minus: [минус]
  not: [не, не е]
  denials: [е грешен, е грешно, не е верен]
  bounds: [по-малко от, повече от, поне, най-много, между, над, под]
  scenes: [след, през]
  months: януари февруари март април май юни юли август септември октомври ноември декември
  about: [на]
bn:
  answer: [উত্তরটি, উত্তরঃ]
  is: [হল, হলো, হচ্ছে, হবে]
  lookalikes: [এই উত্তর, কোনো উত্তর, কোন উত্তর, উত্তর নয়]
  "yes": [হ্যা, হাঁ, সত্য]
  "no": [নয়, মিথ্যা, সত্য নয়]
  maybe: [হয়ত, হতে পারে, সম্ভবত]
  filler: [বিকল্প]
  endings: [হবে, হয়]
  or: [বা, অথবা, নাকি]
  and: [এবং]
  because: [কারণ]
  scales: {1000: [হাজার], 100000: [লাখ, লক্ষ], 1000000: [মিলিয়ন], 10000000: [কোটি]}
  minus: [ঋণাত্মক]
  denials: [নয়, ভুল]
  bounds: [কমপক্ষে, অন্তত]
  bounds_after: [এর কম, এর বেশি, থেকে কম, থেকে বেশি]
  scenes_after: [পর, পরে]
  months: জানুয়ারি ফেব্রুয়ারি মার্চ এপ্রিল মে জুন জুলাই আগস্ট সেপ্টেম্বর অক্টোবর নভেম্বর ডিসেম্বর
de:
  answer: [Endantwort, Endergebnis, richtige Option, korrekte Option]
  is: [ist, lautet, beträgt, wäre]
  lookalikes: [diese Antwort, andere Antwort, Antwort ist korrekt, Antwort ist richtig]
  "yes": [wahr]
  "no": [falsch, nicht wahr]
  maybe: [möglicherweise, eventuell]
  filler: [also, daher, somit, deshalb, demnach, eindeutig, wahrscheinlich, Option, Möglichkeit, Buchstabe]
  or: [oder]
  and: [und]
  because: [weil, denn]
  scales: {1000: [Tausend, Tsd], 1000000: [Million, Millionen, Mio], 1000000000: [Milliarde, Milliarden, Mrd], 1000000000000: [Billionen]}
  minus: [minus]
  abbreviations: [ca., ungef.]
  not: [nicht]
  denials: [ist falsch, ist nicht richtig, ist nicht korrekt, stimmt nicht]
  bounds: [weniger als, mehr als, kleiner als, größer als, mindestens, höchstens, zwischen, über, unter, bis zu]
  bounds_after: [oder mehr, oder weniger]
  scenes: [nach, während, innerhalb von, alle, die, den, diese]
  ranges: [bis]
  months: Januar|Jänner Februar März April Mai Juni Juli August September Oktober November Dezember
  numerals: null eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig
  about: [auf, zu, zur, in]
  approvals: [ist richtig, ist korrekt]
el:
  is: [είναι]
  lookalikes: [αυτή η απάντηση, απάντηση είναι σωστή]
  "yes": [αληθές]
  "no": [ψευδές]
  maybe: [πιθανόν, πιθανώς, μπορεί]
  filler: [η επιλογή, επιλογή, το, λοιπόν]
  or: [ή]
  and: [και]
  because: [επειδή, γιατί, διότι]
  letters: {Α: A, Β: B, Γ: C, Δ: D}
  scales: {1000: [χιλιάδες], 1000000: [εκατομμύριο, εκατομμύρια], 1000000000: [δισεκατομμύριο, δισεκατομμύρια]}
  minus: [μείον]
  not: [όχι]
  denials: [είναι λάθος, δεν είναι σωστή]
  bounds: [λιγότερο από, περισσότερο από, τουλάχιστον, το πολύ, μεταξύ]
  scenes: [μετά από]
  ranges: [έως]
  months: Ιανουαρίου Φεβρουαρίου Μαρτίου Απριλίου Μαΐου Ιουνίου Ιουλίου Αυγούστου Σεπτεμβρίου Οκτωβρίου Νοεμβρίου Δεκεμβρίου
  about: [στην, στο]
es:
  answer: [respuesta final, respuesta correcta, resultado final, opción correcta]
  is: [es, sería]
  lookalikes: [esta respuesta, otra respuesta, respuesta es correcta]
  "yes": [si, verdadero]
  "no": [falso]
  maybe: [quizá, quizas, tal vez, puede ser, posiblemente]
  filler: [la opción, opción, la letra, que, entonces, probablemente]
  or: [o, u, ó]
  and: ["y"]
  because: [porque, ya que]
  scales: {1000: [mil], 1000000: [millón, millones], 1000000000000: [billón, billones]}
  minus: [menos]
  abbreviations: [aprox.]
  not: [no es]
  denials: [es incorrecta, es incorrecto, no es correcta, no es correcto]
  remainders: [y medio]
  bounds: [menos de, más de, menor que, mayor que, menor de, mayor de, al menos, por lo menos, como máximo, como mínimo, entre]
  scenes: [en, después de, tras, dentro de, durante, los, las]
  ranges: [a, hasta]
  months: enero febrero marzo abril mayo junio julio agosto septiembre|setiembre octubre noviembre diciembre
  numerals: cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciséis diecisiete dieciocho diecinueve veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa
  about: [a, al, en]
  approvals: [es correcta, es la correcta, es la respuesta correcta]
et:
  answer: [lõppvastus]
  is: ["on"]
  lookalikes: [see vastus, vastus on õige]
  "yes": [jaa, tõene]
  "no": [väär]
  maybe: [võibolla, võib olla, ehk]
  filler: [variant, valik, seega]
  or: [või]
  and: [ja]
  because: [sest, kuna]
  scales: {1000: [tuhat], 1000000: [miljon, miljonit], 1000000000: [miljard, miljardit]}
  minus: [miinus]
  not: [mitte]
  denials: [on vale]
  bounds: [vähem kui, rohkem kui, vähemalt, üle, alla]
  scenes_after: [pärast, jooksul]
  ranges: [kuni]
  months: jaanuar veebruar märts aprill mai juuni juuli august september oktoober november detsember
fr:
  answer: [reponse, réponse finale, réponse correcte, résultat final, bonne option, option correcte]
  is: [est, serait]
  lookalikes: [cette réponse, autre réponse, réponse est correcte, mille marin]
  "yes": [vrai]
  "no": [faux, pas vrai]
  maybe: [peut être, possiblement]
  filler: [donc, alors, l'option, option, le choix, la lettre, probablement]
  or: [ou]
  and: [et]
  because: [car, parce que, parce qu, puisque]
  scales: {1000: [mille], 1000000: [million, millions], 1000000000: [milliard, milliards]}
  minus: [moins]
  abbreviations: [env.]
  not: [pas, non pas]
  denials: [est faux, est fausse, est incorrect, est incorrecte, n'est pas correcte]
  remainders: [et demi]
  bounds: [moins de, plus de, inférieur à, inférieure à, supérieur à, supérieure à, au moins, au plus, entre]
  scenes: [en, dans, après, au bout de, pendant, les, ces]
  ranges: [à]
  months: janvier février mars avril mai juin juillet août septembre octobre novembre décembre
  numerals: zéro un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize dix-sept dix-huit dix-neuf vingt trente quarante cinquante soixante
  about: [à, au, en]
  approvals: [est correcte, est correct, est la bonne réponse]
hi:
  answer: [जवाब]
  is: [है, होगा]
  question: [सवाल]
  lookalikes: [यह उत्तर, कोई उत्तर, कोई जवाब]
  "yes": [हां, जी हाँ, जी हां, सत्य]
  "no": [ना, जी नहीं, असत्य]
  maybe: [हो सकता है, संभवतः]
  filler: [विकल्प]
  endings: [है, हैं, होगा, होगी]
  or: [या, अथवा]
  and: [और]
  because: [क्योंकि]
  scales: {100: [सौ], 1000: [हज़ार, हजार], 100000: [लाख], 1000000: [मिलियन], 10000000: [करोड़], 1000000000: [अरब]}
  abbreviations: [रु.]
  denials: [नहीं, गलत, ग़लत, सही नहीं]
  bounds: [कम से कम, अधिकतम]
  bounds_after: [से कम, से अधिक, से ज़्यादा, से ज्यादा]
  scenes_after: [बाद, के बाद]
  months: जनवरी फ़रवरी|फरवरी मार्च अप्रैल मई जून जुलाई अगस्त सितंबर|सितम्बर अक्टूबर नवंबर|नवम्बर दिसंबर|दिसम्बर
ht:
  answer: [repons lan, repons la, repons final, repons final la]
  is: [se]
  "yes": [vre]
  "no": [fo, pa vre]
  maybe: [petet, pètèt]
  filler: [opsyon, chwa]
  or: [oswa, oubyen]
  and: [ak]
  because: [paske]
  scales: {1000: [mil], 1000000: [milyon], 1000000000: [milya]}
  not: [pa, se pa]
  denials: [pa kòrèk]
  bounds: [mwens pase, plis pase, omwen, ant]
  scenes: [apre, nan]
  months: janvye fevriye mas avril me jen jiyè out septanm oktòb novanm desanm
id:
  answer: [jawabannya, jawaban akhir, jawaban akhirnya, jawaban yang benar, jawaban yang tepat]
  is: [adalah, ialah, yaitu]
  lookalikes: [jawaban ini]
  "yes": [iya]
  "no": [bukan, tidak benar]
  maybe: [barangkali, bisa jadi]
  filler: [pilihan, opsi]
  or: [atau]
  and: [dan]
  because: [karena, sebab]
  scales: {100: [ratus], 1000: [ribu], 1000000: [juta], 1000000000: [miliar]}
  minus: [minus, negatif]
  abbreviations: [Rp.]
  not: [bukan]
  denials: [salah, tidak benar, tidak tepat]
  bounds: [kurang dari, lebih dari, setidaknya, paling banyak, antara]
  scenes: [setelah, dalam, selama]
  ranges: [sampai, hingga]
  months: Januari Februari Maret April Mei Juni Juli Agustus September Oktober November Desember
  about: [untuk, dari, atas]
it:
  answer: [risposta finale, risposta corretta, risposta giusta, risultato finale, opzione corretta]
  is: [è, sarebbe]
  lookalikes: [questa risposta, altra risposta, risposta è corretta]
  "yes": [si, vero]
  "no": [falso, non è vero]
  maybe: [può darsi, possibilmente]
  filler: [quindi, dunque, l'opzione, opzione, la lettera, la, probabilmente]
  or: [o, oppure]
  and: [e]
  because: [perché, poiché]
  scales: {1000: [mila], 1000000: [milione, milioni], 1000000000: [miliardo, miliardi]}
  minus: [meno]
  not: [non, non è]
  denials: [è sbagliata, è errata, non è corretta]
  remainders: [e mezzo]
  bounds: [meno di, più di, minore di, maggiore di, almeno, al massimo, tra, fra]
  scenes: [in, dopo, durante, i, gli, le]
  months: gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre
  numerals: zero uno due tre quattro cinque sei sette otto nove dieci undici dodici tredici quattordici quindici sedici diciassette diciotto diciannove venti trenta quaranta cinquanta sessanta settanta ottanta novanta
  about: [a, alla, al, in]
  approvals: [è corretta, è la risposta corretta]
ja:
  answer: [答, 回答, 正解]
  is: [は]
  question: [問題, 問]
  lookalikes:
    [答えは何, 答えはいくつ, 答えはいくら, 百分率, この答え, この回答, 答えは正しい,
     "はい, わかりました", "はい, 分かりました", "はい, 承知", "はい, 了解"]
  "yes": [そうです]
  "no": [違います, そうではありません]
  maybe: [どちらとも言えない, どちらとも言えません, どちらともいえません, たぶん, 多分, おそらく, かもしれない, かもしれません]
  filler: [選択肢]
  endings: [です, だ, である, でした, でしょう, になります, となります, になる, となる, ね]
  or: [または, あるいは, か]
  and: [と]
  because: [なぜなら]
  scales: {10: [十], 100: [百], 1000: [千], 10000: [万], 100000000: [億], 1000000000000: [兆]}
  minus: [マイナス]
  counters: [円, ドル, 個, 人, 本, 枚, 匹, 冊, 回, 歳, 日, 年, 時間, つ]
  denials: [ではありません, ではない, ではなく, じゃない, は間違い, は誤り, は不正解]
  remainders: [半]
  bounds: [少なくとも]
  bounds_after: [以上, 以下, 未満, より]
  scenes_after: [年後, 月後, 日後, 間後, 分後, 間で]
  ranges: [から]
  approvals: [が正解です, が正しいです]
ko:
  answer: [답, 답변]
  is: [은]
  question: [문제]
  lookalikes: [정답은 무엇, 답은 무엇, 만큼, 백분, 만점, "네, 알겠습니다"]
  "yes": [네, 그렇다, 그렇습니다]
  "no": [아니오, 아니다, 아닙니다, 그렇지 않다, 그렇지 않습니다]
  maybe: [아마, 어쩌면]
  filler: [선택지, 보기]
  endings: [입니다, 이다, 이에요, 예요, 번]
  or: [또는, 혹은, 아니면]
  and: [그리고, 와]
  because: [왜냐하면]
  scales: {100: [백], 1000: [천], 10000: [만], 100000000: [억]}
  minus: [마이너스]
  denials: [이 아닙니다, 가 아닙니다, 이 아니, 가 아니, 은 틀, 는 틀]
  bounds: [적어도, 최소, 최대]
  bounds_after: [이상, 이하, 미만, 초과, 보다]
  scenes_after: [년 후, 일 후, 주 후, 시간 후, 동안]
  ranges: [에서]
pt:
  answer: [resposta final, resposta correta, resultado final, opção correta, alternativa correta]
  is: [é, seria]
  lookalikes: [esta resposta, outra resposta, resposta é correta]
  "yes": [verdadeiro]
  "no": [nao, falso]
  maybe: [possivelmente]
  filler: [a opção, opção, a alternativa, alternativa, a letra, letra, que, portanto, provavelmente]
  or: [ou]
  because: [porque, pois, já que]
  scales: {1000: [mil], 1000000: [milhão, milhões], 1000000000: [bilhão, bilhões]}
  minus: [menos]
  abbreviations: [aprox.]
  not: [não é]
  denials: [está errada, está incorreta, não está correta]
  remainders: [e meio]
  bounds: [menos de, mais de, menor que, maior que, pelo menos, no máximo, no mínimo, entre]
  scenes: [em, após, depois de, daqui a, durante, os]
  ranges: [a, até]
  months: janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro
  numerals: zero um dois três quatro cinco seis sete oito nove dez onze doze treze catorze quinze dezesseis dezessete dezoito dezenove vinte trinta quarenta cinquenta sessenta setenta oitenta noventa
  approvals: [está correta, é a correta]
qu:
  answer: [kutichiyqa, kutichi, kutichiynin, kutichiyninqa]
  question: [tapuy]
  "yes": [ari, awmi]
  "no": [manan, manam]
  maybe: [icha, ichas, ichach]
  endings: [kanmi, kan]
  or: [utaq]
  scales: {1000: [waranqa], 1000000: [hunu]}
ru:
  is: [—, равен, это, будет, составляет]
  lookalikes: [этот ответ, другой ответ]
  "yes": [верно]
  "no": [неверно, не верно]
  maybe: [может быть]
  filler: [вариант, это, скорее всего]
  or: [или, либо]
  and: [и]
  because: [потому что, так как, поскольку]
  letters: {А: A, Б: B}
  scales:
    1000: [тысяча, тысячи, тысяч, тысячу, тыс]
    1000000: [миллион, миллиона, миллионов, млн]
    1000000000: [миллиард, миллиарда, миллиардов, млрд]
  minus: [минус]
  abbreviations: [ок., прибл.]
  not: [не]
  denials: [неверно, неверен, неверный, неправильно, не подходит]
  bounds: [меньше, больше, менее, более, меньше чем, больше чем, как минимум, между, от, свыше]
  scenes: [через, после, в течение]
  ranges: [до]
  months: января февраля марта апреля мая июня июля августа сентября октября ноября декабря
  numerals: ноль один|одна два|две три четыре пять шесть семь восемь девять десять одиннадцать двенадцать тринадцать четырнадцать пятнадцать шестнадцать семнадцать восемнадцать девятнадцать двадцать тридцать сорок пятьдесят шестьдесят семьдесят восемьдесят девяносто
  about: [на, к, в]
sw:
  answer: [jibu la mwisho, jibu sahihi, jawabu]
  is: [ni]
  lookalikes: [jibu ni sahihi]
  "yes": [ndio, naam, kweli]
  "no": [la, siyo, sio, si kweli, sio kweli]
  maybe: [huenda, pengine, inawezekana]
  filler: [chaguo]
  or: [au, ama]
  and: [na]
  because: [kwa sababu, kwani]
  scales: {100: [mia], 1000: [elfu], 100000: [laki], 1000000: [milioni], 1000000000: [bilioni]}
  scales_lead: true
  minus: [hasi]
  abbreviations: [Sh., Ksh., Tsh.]
  not: [si, sio, siyo]
  denials: [si sahihi, sio sahihi]
  remainders: [na]
  bounds: [chini ya, zaidi ya, angalau, kati ya]
  scenes: [baada ya, ndani ya]
  ranges: [hadi]
  months: Januari Februari Machi Aprili Mei Juni Julai Agosti Septemba Oktoba Novemba Desemba
  about: [la, kwa]
ta:
  answer: [விடை]
  question: [வினா]
  lookalikes: [இந்த விடை, இந்த பதில்]
  "yes": [ஆமாம்]
  "no": [அல்ல]
  maybe: [இருக்கலாம்]
  filler: [விருப்பம், தேர்வு]
  endings: [ஆகும், என்பதாகும், தான்]
  or: [அல்லது]
  and: [மற்றும்]
  because: [ஏனெனில், ஏனென்றால்]
  scales: {1000: [ஆயிரம்], 100000: [லட்சம், இலட்சம்], 1000000: [மில்லியன்], 10000000: [கோடி]}
  abbreviations: [ரூ.]
  denials: [அல்ல, இல்லை, தவறு]
  bounds: [குறைந்தது]
  scenes_after: [பிறகு]
  months: ஜனவரி பிப்ரவரி மார்ச் ஏப்ரல் மே ஜூன் ஜூலை ஆகஸ்ட் செப்டம்பர் அக்டோபர் நவம்பர் டிசம்பர்
te:
  answer: [జవాబు, సమాధానము]
  lookalikes: [ఈ సమాధానం, సమాధానం లేదు]
  "yes": [ఔను]
  "no": [లేదు]
  maybe: [కావచ్చు]
  filler: [ఎంపిక]
  endings: [అవుతుంది]
  or: [లేదా]
  and: [మరియు]
  because: [ఎందుకంటే]
  scales: {1000: [వేలు, వేల], 100000: [లక్ష, లక్షలు, లక్షల], 1000000: [మిలియన్, మిలియన్లు], 10000000: [కోటి, కోట్లు, కోట్ల]}
  abbreviations: [రూ.]
  denials: [కాదు, తప్పు]
  bounds: [కనీసం]
  bounds_after: [కంటే]
  scenes_after: [తర్వాత]
  months: జనవరి ఫిబ్రవరి మార్చి ఏప్రిల్ మే జూన్ జూలై ఆగస్టు సెప్టెంబర్ అక్టోబర్ నవంబర్ డిసెంబర్
th:
  answer: [ตอบ, คำตอบสุดท้าย, คำตอบที่ถูกต้อง]
  is: [คือ, ก็คือ, เท่ากับ]
  lookalikes: [คำตอบคืออะไร, พันธุ์, ร้อยละ, พันธบัตร, ร้อยเปอร์เซ็นต์]
  "yes": [จริง]
  "no": [ไม่, ไม่จริง, เท็จ]
  maybe: [อาจจะใช่, อาจเป็นไปได้, บางที]
  filler: [ข้อ, ตัวเลือก]
  endings: [ครับ, ค่ะ, คะ, นะ]
  or: [หรือ]
  and: [และ]
  because: [เพราะ, เนื่องจาก]
  letters: {ก: A, ข: B, ค: C, ง: D}
  scales: {100: [ร้อย], 1000: [พัน], 10000: [หมื่น], 100000: [แสน], 1000000: [ล้าน]}
  minus: [ลบ, ติดลบ]
  not: [ไม่ใช่]
  denials: [ไม่ถูก, ผิด]
  remainders: [ครึ่ง]
  bounds: [น้อยกว่า, มากกว่า, อย่างน้อย, ไม่เกิน, ระหว่าง]
  scenes: [หลังจาก, ภายใน, ในอีก]
  ranges: [ถึง]
  months: มกราคม กุมภาพันธ์ มีนาคม เมษายน พฤษภาคม มิถุนายน กรกฎาคม สิงหาคม กันยายน ตุลาคม พฤศจิกายน ธันวาคม
tr:
  answer: [yanıt, cevabımız]
  lookalikes: [bu cevap, cevap değil]
  "no": [değil]
  maybe: [olabilir]
  filler: [seçenek]
  endings: [dır, dir, dur, dür, tır, tir, tur, tür, olur, olacaktır, olmalıdır, seçeneği, seçeneğidir, şıkkı, şıkkıdır]
  or: [veya, ya da]
  and: [ve]
  because: [çünkü]
  scales: {1000: [bin], 1000000: [milyon], 1000000000: [milyar]}
  minus: [eksi]
  denials: [değil, değildir, yanlıştır, olamaz]
  bounds: [en az, en fazla, en çok]
  bounds_after: [den az, dan az, ten az, tan az, den fazla, dan fazla, ten fazla, tan fazla]
  scenes_after: [sonra, içinde, boyunca]
  ranges: [ila]
  months: Ocak Şubat Mart Nisan Mayıs Haziran Temmuz Ağustos Eylül Ekim Kasım Aralık
ur:
  is: [ہے]
  lookalikes: [یہ جواب, کوئی جواب]
  "yes": [جی ہاں]
  "no": [جی نہیں]
  maybe: [ہو سکتا ہے, ممکن ہے]
  filler: [آپشن]
  endings: [ہے, ہیں, ہوگا, ہو گا]
  or: [یا]
  and: [اور]
  because: [کیونکہ]
  scales: {100: [سو], 1000: [ہزار], 100000: [لاکھ], 1000000: [ملین], 10000000: [کروڑ], 1000000000: [ارب]}
  minus: [منفی]
  denials: [نہیں, غلط]
  bounds: [کم از کم]
  bounds_after: [سے کم, سے زیادہ]
  scenes_after: [بعد, کے بعد]
  months: جنوری فروری مارچ اپریل مئی جون جولائی اگست ستمبر اکتوبر نومبر دسمبر
vi:
  answer: [đáp án đúng, đáp án cuối cùng, đáp số, câu trả lời, câu trả lời đúng, câu trả lời cuối cùng, trả lời]
  is: [là]
  lookalikes: [tỷ lệ, tỉ lệ]
  "yes": [vâng, phải]
  "no": [không phải, không có, không đúng]
  maybe: [có lẽ]
  filler: [lựa chọn, phương án]
  or: [hoặc, hay]
  and: [và]
  because: [vì, bởi vì]
  scales: {100: [trăm], 1000: [nghìn, ngàn], 1000000: [triệu], 1000000000: [tỷ, tỉ]}
  minus: [âm]
  not: [không phải, không phải là]
  denials: [sai, là sai, không đúng]
  remainders: [rưỡi]
  bounds: [ít hơn, nhiều hơn, nhỏ hơn, lớn hơn, ít nhất, tối đa]
  scenes: [sau, trong]
  ranges: [đến]
  about: [cho, của]
zh:
  answer: [答, 回答, 正确选项, 正確選項]
  is: [是, 为, 為, 就是, 应该是, 应为, 应是, 等于, 选]
  question: [问, 問題]
  lookalikes:
    [答案是否正, 答案是否合, 答案是否符, 答案是不是正, 答案是多少, 答案是什么, 答案为什么, 答案选项, 回答为什么,
     千克, 千米, 千瓦, 千卡, 千焦, 千帕, 千字节, 百分, 百帕,
     这个答案, 该答案, 答案是正确, 答案是错误, 答案是合理, 答案是根据, 答案是通过, 答案是基于,
     千伏, 千兆, 千层, 万圣, 百合, 十字, "是的, 我明白", "对, 我明白"]
  "yes": [是的, 对, 对的, 對, 肯定的]
  "no": [不, 不是, 不是的, 不对, 不對, 否定的]
  maybe: [也许, 也許, 或许, 或許, 有可能, 可能是, 不一定]
  filler: [选项, 選項, 选]
  or: [或, 或者, 还是]
  and: [和, 与]
  because: [因为, 因為]
  scales: {10: [十], 100: [百], 1000: [千], 10000: [万, 萬], 100000000: [亿, 億]}
  minus: [负, 負]
  counters: [元, 美元, 块, 个, 個, 人, 只, 本, 次, 岁, 天, 年, 小时, 分钟]
  not: [不是]
  denials: [不对, 不正确, 不合理, 错误, 是错]
  remainders: [半]
  bounds: [小于, 大于, 少于, 多于, 至少, 至多, 最多, 超过, 不到, 介于]
  bounds_after: [以上, 以下, 以内]
  scenes_after: [年后, 月后, 周后, 天后, 小时后, 分钟后, 年後, 天後, 年内, 周内, 天内, 小时内]
  ranges: [到, 至]
  approvals: [是正确的, 是正确答案]
