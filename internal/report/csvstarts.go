package report

// CSVStart and JudgeCSVStart are how every [CSV] and [JudgeCSV] start.
const (
	CSVStart      = byteOrderMark + "id,question,options,gold,answer,correct,status,"
	JudgeCSVStart = byteOrderMark + "id,repeat,gold,answer,correct,p,c,e,"
)
