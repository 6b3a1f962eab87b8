unit Crt;
interface

const
  BW40 = 0; CO40 = 1; BW80 = 2; CO80 = 3; Mono = 7; Font8x8 = 256; C40 = CO40; C80 = CO80;
  Black = 0; Blue = 1; Green = 2; Cyan = 3; Red = 4; Magenta = 5; Brown = 6; LightGray = 7;
  DarkGray = 8; LightBlue = 9; LightGreen = 10; LightCyan = 11; LightRed = 12; LightMagenta = 13;
  Yellow = 14; White = 15; Blink = 128;
  TextAttr: Byte = LightGray; LastMode: Word = CO80;
  WindMin: Word = 0; WindMax: Word = $184F;   { the row in the high byte and the column in the low, from 0 }
  CheckBreak: Boolean = True; CheckEOF: Boolean = False; CheckSnow: Boolean = True; DirectVideo: Boolean = True;

procedure TextMode(Mode: Word);
procedure Window(Left, Top, Right, Bottom: Byte);
procedure GotoXY(X, Y: Byte);
function WhereX: Byte;
function WhereY: Byte;
procedure ClrScr;
procedure ClrEol;
procedure InsLine;
procedure DelLine;
procedure TextColor(Color: Byte);
procedure TextBackground(Color: Byte);
procedure NormVideo;
procedure HighVideo;
procedure LowVideo;
function ReadKey: Char;
function KeyPressed: Boolean;
procedure Delay(Milliseconds: LongInt);
procedure Sound(Hertz: Word);
procedure NoSound;
procedure AssignCrt(var F: Text);

{ Free Pascal's }
const
  ScreenWidth = 80; ScreenHeight = 25;
  WindMinX: Word = 1; WindMinY: Word = 1; WindMaxX: Word = 80; WindMaxY: Word = 25;

procedure CursorOn;
procedure CursorOff;
procedure CursorBig;
procedure GotoXY32(X, Y: LongInt);
function WhereX32: LongInt;
function WhereY32: LongInt;
procedure Window32(Left, Top, Right, Bottom: LongInt);

implementation
end.
