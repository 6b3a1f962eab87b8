{ The clock and the files of Turbo Pascal's Dos unit. }
unit Dos;
interface

const
  ReadOnly = $01; Hidden = $02; SysFile = $04; VolumeID = $08; Directory = $10; Archive = $20; AnyFile = $3F;
  fmClosed = $D7B0; fmInput = $D7B1; fmOutput = $D7B2; fmInOut = $D7B3;

type
  ComStr = string[127]; PathStr = string[79]; DirStr = string[67]; NameStr = string[8]; ExtStr = string[4];
  DateTime = record Year, Month, Day, Hour, Min, Sec: Word end;
  SearchRec = record Fill: array[1..21] of Byte; Attr: Byte; Time, Size: LongInt; Name: PathStr end;
  FileRec = record
    Handle, Mode, RecSize: Word; Private: array[1..26] of Byte; UserData: array[1..16] of Byte;
    Name: array[0..79] of Char
  end;
  TextBuf = array[0..127] of Char;
  TextRec = record
    Handle, Mode, BufSize: Word; Private: array[1..26] of Byte; UserData: array[1..16] of Byte;
    Name: array[0..79] of Char; Buffer: TextBuf
  end;

var DosError: Integer;

procedure GetDate(out Year, Month, Day, DayOfWeek: Word);
procedure SetDate(Year, Month, Day: Word);
procedure GetTime(out Hour, Minute, Second, Sec100: Word);
procedure SetTime(Hour, Minute, Second, Sec100: Word);
procedure PackTime(const Moment: DateTime; out Time: LongInt);
procedure UnpackTime(Time: LongInt; out Moment: DateTime);

procedure FindFirst(Path: string; Attr: Word; var Found: SearchRec);
procedure FindNext(var Found: SearchRec);
procedure FindClose(var Found: SearchRec);
function FSearch(Path, Folders: string): PathStr;
function FExpand(Path: string): PathStr;
procedure FSplit(Path: string; out Dir: DirStr; out Name: NameStr; out Ext: ExtStr);
procedure GetFAttr(var F: System.AnyFile; out Attr: Word);
procedure SetFAttr(var F: System.AnyFile; Attr: Word);
procedure GetFTime(var F: System.AnyFile; out Time: LongInt);
procedure SetFTime(var F: System.AnyFile; Time: LongInt);
function DiskFree(Drive: Byte): LongInt;
function DiskSize(Drive: Byte): LongInt;

function DosVersion: Word;
procedure GetCBreak(out IsOn: Boolean);
procedure SetCBreak(IsOn: Boolean);
procedure GetVerify(out IsOn: Boolean);
procedure SetVerify(IsOn: Boolean);
function GetEnv(Name: string): string;
function EnvCount: Integer;
function EnvStr(Index: Integer): string;

implementation
end.
