package records

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
	"github.com/tidwall/gjson"
)

// Arrow's widest decimal has these.
const maxDecimalBytes, maxDecimalScale = 32, 76

// annotation returns a node's logical type, or nil.
func annotation(node *parquet.Column) format.LogicalTypeValue {
	if logical := node.Type().LogicalType(); logical != nil {
		return logical.Value
	}
	return nil
}

// appendJSON writes dates as a workbook's are read.
func appendJSON(text []byte, v parquet.Value, logical format.LogicalTypeValue) ([]byte, error) {
	if v.IsNull() {
		return append(text, "null"...), nil
	}
	switch t := logical.(type) {
	case *format.DateType:
		return strconv.AppendQuote(text, time.Unix(0, 0).UTC().AddDate(0, 0, int(v.Int32())).Format(time.DateOnly)), nil
	case *format.TimestampType:
		unit := t.Unit.Value.Duration()
		perSecond := int64(time.Second / unit)
		moment := time.Unix(v.Int64()/perSecond, v.Int64()%perSecond*int64(unit)).UTC()
		return strconv.AppendQuote(text, strings.TrimSuffix(moment.Format(time.DateTime+".999999999"), " 00:00:00")), nil
	case *format.DecimalType:
		return appendDecimal(text, v, int(t.Scale))
	case *format.UUIDType:
		id := v.ByteArray()
		return fmt.Appendf(text, `"%x-%x-%x-%x-%x"`, id[:4], id[4:6], id[6:8], id[8:10], id[10:]), nil
	case *format.IntType:
		if !t.IsSigned && v.Kind() == parquet.Int32 {
			return strconv.AppendUint(text, uint64(v.Uint32()), 10), nil
		} else if !t.IsSigned {
			return strconv.AppendUint(text, v.Uint64(), 10), nil
		}
	case nil, *format.StringType, *format.EnumType, *format.JsonType:
	default:
		return nil, unreadableType(logical)
	}

	switch v.Kind() {
	case parquet.Boolean:
		return strconv.AppendBool(text, v.Boolean()), nil
	case parquet.Int32:
		return strconv.AppendInt(text, int64(v.Int32()), 10), nil
	case parquet.Int64:
		return strconv.AppendInt(text, v.Int64(), 10), nil
	case parquet.Float:
		return appendFloat(text, v.Float())
	case parquet.Double:
		return appendFloat(text, v.Double())
	case parquet.ByteArray, parquet.FixedLenByteArray:
		if !utf8.Valid(v.ByteArray()) {
			return nil, unreadable("holds bytes that are not UTF-8 text")
		}
		return gjson.AppendJSONString(text, string(v.ByteArray())), nil
	}
	return nil, unreadableType(v.Kind())
}

func unreadableType(name any) error {
	return unreadable(fmt.Sprintf("has the type %v, which stepbeam does not read; save it as text", name))
}

// appendFloat takes NaN for a missing value, as pandas does.
func appendFloat[F float32 | float64](text []byte, number F) ([]byte, error) {
	switch {
	case math.IsNaN(float64(number)):
		return append(text, "null"...), nil
	case math.IsInf(float64(number), 0):
		return fmt.Appendf(text, `"%v"`, number), nil
	}
	digits, err := json.Marshal(number)
	return append(text, digits...), err
}

func appendDecimal(text []byte, v parquet.Value, scale int) ([]byte, error) {
	units := new(big.Int)
	switch v.Kind() {
	case parquet.Int32:
		units.SetInt64(int64(v.Int32()))
	case parquet.Int64:
		units.SetInt64(v.Int64())
	default: // big-endian two's complement
		raw := v.ByteArray()
		if len(raw) == 0 || len(raw) > maxDecimalBytes {
			return nil, errors.New("a decimal has an impossible size")
		}
		if units.SetBytes(raw); raw[0] >= 0x80 {
			units.Sub(units, new(big.Int).Lsh(big.NewInt(1), uint(8*len(raw))))
		}
	}
	if scale < 0 || scale > maxDecimalScale {
		return nil, errors.New("a decimal has an impossible scale")
	}
	one := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(scale)), nil)
	return append(text, new(big.Rat).SetFrac(units, one).FloatString(scale)...), nil
}
