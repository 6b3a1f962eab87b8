{ The Pascal end of the pipe. The compiler loads it into every pupil's program. Input and Output go to the
  machine as Crt's calls, an error is reported with its line, and the check's calls are read and answered. }
unit RetrolifeLink;
{$mode objfpc}{$H+}{$R-}{$Q-}{$S-}{$I-}
interface

const Rows = 21; MainBlock = '(main)';
var Step: string;                      { what the check asks for }
    Numbers: array[1..3] of longint;   { the first is 0 for "every cell, row or column" }

procedure Send(const Call: string);
function Ask(const Call: string): string;
function Number(Value: longint): string;
function HasScreen: boolean;
function ReadKey: char;
function KeyPressed: boolean;

procedure Start;
function NextCall: boolean;
function GivenRow(Row: longint): shortstring;
function DirtyRow(Row: longint): shortstring;
procedure GiveNumber(Value: longint);
procedure GiveTruth(Value: boolean);
procedure GiveRow(const Row: shortstring);
procedure Answer;
procedure OpenLife(var Life: text);
procedure CloseLife(var Life: text);
procedure FlushLife(var Life: text);
function IsOpen(var Life: text): boolean;

implementation
uses {$ifdef windows}Windows{$else}BaseUnix{$endif};

const OutputKept = 400;
var Requests, Answers: text;
    Needs: string;   { 'load' before the first call, 'run' in a whole run, or else what the step's signature says }
    Given, Dirt, Values, Printed, Typed, Stopping: string;
    Columns, Done, Written, Polls, Limit, Ticks, Flood, MostMemory, LargestFile: longint;   { Limit is in hundredths of a second }
    Began: int64;
    Armed, Sending, Overdue, Reported: boolean;
    Buffer: array[0..4095] of char;
    Line: array[0..1 shl 20] of char;

function Number(Value: longint): string;
begin Str(Value, Result) end;

{ A byte over 127 goes as the character of that number. The other end knows the source's encoding. }
function Quoted(const S: string): string;
var C: char;
begin
  Result := '"';
  for C in S do
    if C in [' '..'~'] - ['"', '\'] then Result := Result + C else Result := Result + '\u' + HexStr(Ord(C), 4);
  Result := Result + '"'
end;

procedure Send(const Call: string);
var Pending: word;
begin
  Pending := InOutRes; InOutRes := 0; Sending := true;
  WriteLn(Requests, '[', Call, ']'); Flush(Requests);
  if IOResult <> 0 then begin Reported := true; Halt(1) end;
  InOutRes := Pending; Sending := false
end;

function Receive: string;
var Pending: word;
begin
  Pending := InOutRes; InOutRes := 0;
  if Eof(Answers) then begin Reported := true; Halt(1) end;
  ReadLn(Answers, Result);
  InOutRes := Pending
end;

function ProcessorTime: int64;
{$ifdef unix}
var Times: tms;
begin FpTimes(Times); Result := Times.tms_utime + Times.tms_stime end;
{$else}
var Created, Ended, Kernel, User: TFileTime;
begin
  GetProcessTimes(GetCurrentProcess, Created, Ended, Kernel, User);
  Result := (int64(Kernel) + int64(User)) div 100000
end;
{$endif}

procedure Arm;
begin Overdue := false; Began := ProcessorTime; Ticks := 0; Written := 0; Armed := true end;

function Ask(const Call: string): string;
var Waits: boolean;
begin
  Waits := (Pos('"where', Call) = 0) and ((Needs = 'run') or (Pos('"delay', Call) = 0));
  if Waits then Armed := false;
  Send(Call); Result := Receive;
  if Waits then Arm
end;

function Place(Address: CodePointer): string;
begin Result := BackTraceStrFunc(Address) end;

procedure Report(const Kind, Trace, Error: string);
begin
  if Reported then Exit;
  Reported := true; Armed := false;
  Send('"Failed",' + Quoted(Kind) + ',' + Quoted(Error) + ',' + Quoted(Trace) + ',null,null,' + Number(Done) + ','
    + Quoted(Printed))
end;

function Callers(Frame: Pointer): string;
var Depth: longint; Outer: Pointer;
begin
  Result := '';
  for Depth := 1 to 12 do begin
    if (Frame < Pointer(@Depth)) or (Frame >= StackTop) then Exit;
    Result := Result + Place(get_caller_addr(Frame) - 1);
    Outer := get_caller_frame(Frame);
    if Outer <= Frame then Exit;
    Frame := Outer
  end
end;

procedure Stop(const Kind: string);
begin Report(Kind, Callers(get_frame), ''); Halt(1) end;

{ Inside Read or Write the caller's line cannot be found, so these fail as input and output do. }
procedure StopAfterTransfer(const Kind: string);
begin
  if Stopping <> '' then Stop(Kind);   { the program has turned its checks off }
  Stopping := Kind; InOutRes := 100
end;

function LoopKind: string;
begin if Written >= Flood then Result := 'output' else Result := 'time' end;

function HasScreen: boolean;
begin
  Inc(Written);
  if (Needs = 'console') and (Written > Flood) then Stop('output');
  if Overdue and not Reported then Stop(LoopKind);
  Result := (Needs = 'run') or (Needs = 'console')
end;

{ The machine's text comes as hexadecimal bytes. }
function AskText(const Call: string): string;
var Digits: string; I, Code, Error: longint;
begin
  Digits := Ask(Call); Result := '';
  for I := 1 to Length(Digits) div 2 do begin
    Val('$' + Copy(Digits, 2 * I - 1, 2), Code, Error);
    Result := Result + Chr(Code)
  end
end;

function ReadKey: char;
begin
  Result := #13;   { after a title screen, and for Evolve, since the article's main loop ends by waiting for a key }
  if HasScreen then Result := AskText('"read_key"')[1]
  else if (Needs <> 'own-life') and (Needs <> 'load') then Stop('input')
end;

function KeyPressed: boolean;
begin
  Inc(Polls);
  if HasScreen then Result := Ask('"key_pressed"') = 'True' else Result := Polls > Flood
end;

procedure WriteOut(var F: TextRec);
var Piece: string;
begin
  if F.BufPos = 0 then Exit;
  SetString(Piece, PChar(F.BufPtr), F.BufPos); F.BufPos := 0;
  Inc(Written, 1 + Length(Piece) div 40);
  if Overdue or ((Needs = 'console') and (Written >= Flood)) then StopAfterTransfer(LoopKind)
  else if (Needs = 'run') or (Needs = 'console') then Send('"write",' + Quoted(Piece))
  else begin
    Printed := Printed + Piece;
    Delete(Printed, 1, Length(Printed) - OutputKept)
  end
end;

procedure ReadIn(var F: TextRec);
begin
  Typed := #10;
  if Needs = 'run' then Typed := Copy(AskText('"read_ln"'), 1, F.BufSize)   { nothing at the end of the input }
  else if (Needs <> 'load') and (Step <> MainBlock) then StopAfterTransfer('input');
  Move(PChar(Typed)^, F.BufPtr^, Length(Typed)); F.BufPos := 0; F.BufEnd := Length(Typed)
end;

procedure Nothing(var F: TextRec);
begin end;

procedure Redirect(var F: text; Transfer, Flusher: CodePointer);
begin
  {$ifdef windows}SetTextCodePage(F, CP_ACP);{$endif}   { or long strings would be converted for a console }
  TextRec(F).InOutFunc := Transfer; TextRec(F).FlushFunc := Flusher; TextRec(F).CloseFunc := @Nothing
end;

{ The check }

function NextCall: boolean;
var I: longint;
begin
  if Needs = 'load' then Send('"Done",[],null,""');
  Armed := false;
  Step := Receive; Needs := Receive;
  for I := 1 to 3 do ReadLn(Answers, Numbers[I]);
  ReadLn(Answers, Limit);
  Given := Receive; Dirt := Receive; Columns := Length(Given) div Rows;
  Values := ''; Printed := ''; Done := 0; Polls := 0;
  Arm; Result := true
end;

function GivenRow(Row: longint): shortstring;
begin Result := Copy(Given, (Row - 1) * Columns + 1, Columns) end;

function DirtyRow(Row: longint): shortstring;
begin Result := Copy(Dirt, (Row - 1) * Columns + 1, Columns) end;

procedure Give(const Value: string);
begin Values := Values + ',' + Value; Inc(Done) end;

procedure GiveNumber(Value: longint);
begin Give(Number(Value)) end;

procedure GiveTruth(Value: boolean);
begin if Value then Give('true') else Give('false') end;

procedure GiveRow(const Row: shortstring);
begin Give(Quoted(Copy(Row, 1, 96))) end;

procedure Answer;
begin
  if Stopping <> '' then Stop(Stopping);
  Armed := false; Overdue := false; Send('"Done",[' + Copy(Values, 2, MaxInt) + '],null,' + Quoted(Printed))
end;

function IsOpen(var Life: text): boolean;
begin Result := (TextRec(Life).Mode = fmOutput) or (TextRec(Life).Mode = fmInput) end;

procedure CloseLife(var Life: text);
begin
  if IsOpen(Life) then Close(Life);
  Assign(Life, 'LIFE'); InOutRes := 0
end;

var LifeOpened: boolean;

{ Only once: after that, Fout is as the pupil's procedures leave it. }
procedure OpenLife(var Life: text);
begin
  if not LifeOpened then begin CloseLife(Life); Append(Life); InOutRes := 0 end;
  LifeOpened := true
end;

procedure FlushLife(var Life: text);
begin if TextRec(Life).Mode = fmOutput then Flush(Life); InOutRes := 0 end;

{ Errors and limits }

var Spare: Pointer;   { given up when memory runs out, so that we can say so }

procedure OnError(Code: longint; Address: CodePointer; Frame: Pointer);
begin
  FreeMem(Spare); Spare := nil;
  if Stopping <> '' then Report(Stopping, Place(Address - 1) + Callers(Frame), '')
  else if Overdue then Report(LoopKind, Place(Address) + Callers(Frame), '')
  else Report('error', Place(Address - Ord(Code <> 216)) + Callers(Frame), Number(Code));
  Halt(1)
end;

{ SysUtils makes exceptions of errors. Those that the program does not catch come here. }
procedure OnException(Error: TObject; Address: CodePointer; Count: longint; Frames: PCodePointer);
var Trace: string; I: longint;
begin
  FreeMem(Spare); Spare := nil;
  Trace := Place(Address - Ord(not Overdue or (Stopping <> '')));
  for I := 0 to Count - 1 do Trace := Trace + Place(Frames[I] - 1);
  if Stopping <> '' then Report(Stopping, Trace, '')
  else if Overdue then Report(LoopKind, Trace, '')
  else Report('error', Trace, Error.ClassName);
  Halt(1)
end;

procedure Start;
begin ExceptProc := @OnException end;

{ Called once a second. }
function MustInterrupt: boolean;
begin
  Inc(Ticks);
  Result := Armed and ((ProcessorTime - Began >= Limit) or ((Needs = 'run') and (Ticks * 100 > Limit)));
  if not Result then Exit;
  Result := not Sending and ((Written < Flood) or Overdue);   { or else the next Write will tell its line }
  Overdue := true; Armed := not Result
end;

{$ifdef unix}
var Parent: TPid; OnIllegal: SigActionRec;

{ The library's handler of a bad instruction knows where each processor keeps the interrupted address. }
procedure OnAlarm(Signal: longint; Info: PSigInfo; Context: PSigContext); cdecl;
begin
  if FpGetPPid <> Parent then FpExit(1);
  FpAlarm(1);
  if MustInterrupt then OnIllegal.sa_handler(SIGILL, Info, Context)
end;

procedure SetLimit(Resource, Most: longint);
var Wanted: TRLimit;
begin Wanted.rlim_cur := Most; Wanted.rlim_max := Most; FpSetRLimit(Resource, @Wanted) end;

procedure KeepLimits;
var Action: SigActionRec;
begin
  SetLimit(RLIMIT_DATA, MostMemory); SetLimit(RLIMIT_FSIZE, LargestFile); SetLimit(RLIMIT_CORE, 0);
  FpSignal(SIGXFSZ, SignalHandler(SIG_IGN));
  Parent := FpGetPPid;
  FpSigAction(SIGILL, nil, @OnIllegal);
  FillChar(Action, SizeOf(Action), 0);
  Action.sa_handler := @OnAlarm; Action.sa_flags := SA_SIGINFO or SA_RESTART;
  FpSigAction(SIGALRM, @Action, nil); FpAlarm(1)
end;
{$else}
var Main: THandle; StoppedAt, StoppedIn: PtrUInt; Cause: longint;

procedure Interrupted;
begin OnError(Cause, CodePointer(StoppedAt), Pointer(StoppedIn)) end;

{ The thread goes on in Interrupted. A stack that has overflowed gives up its deepest megabyte for that. }
procedure Interrupt(var Context: TContext; Code: longint);
var Room: PtrUInt;
begin
  Cause := Code; Room := Ord(Code = 202) shl 20;
  with Context do begin
    {$ifdef cpu64}
    StoppedAt := Rip; StoppedIn := Rbp; Rip := PtrUInt(@Interrupted); Rsp := (Rsp + Room) and not 15 - 72
    {$else}
    StoppedAt := Eip; StoppedIn := Ebp; Eip := PtrUInt(@Interrupted); Esp := Esp + Room
    {$endif}
  end;
  if Code = 202 then StoppedIn := 0
end;

{ Windows has no alarm, so this thread keeps the time. }
function Watch(Unused: Pointer): PtrInt;
var Room: array[0..SizeOf(TContext) + 15] of byte; Context: PContext;
begin
  Context := Align(@Room, 16); Context^.ContextFlags := CONTEXT_FULL;
  repeat
    Sleep(1000); SuspendThread(Main);
    if GetThreadContext(Main, Context^) and MustInterrupt then begin
      Interrupt(Context^, 216); SetThreadContext(Main, Context^)
    end;
    ResumeThread(Main)
  until false
end;

{ On 64-bit Windows the library does not pass the processor's faults to ErrorProc. }
function OnFault(Fault: PExceptionPointers): longint; stdcall;
var Code: longint;
begin
  Result := EXCEPTION_CONTINUE_SEARCH;
  case Fault^.ExceptionRecord^.ExceptionCode of
    $C0000094, $C000008E: Code := 200;
    $C00000FD: Code := 202;
    $C0000091: Code := 205;
    $C0000090, $C00002B4, $C00002B5: Code := 207;
    $C0000005: Code := 216;
    else Exit
  end;
  if (ErrorProc <> @OnError) and (Code <> 202) then Exit;   { SysUtils makes an exception of it }
  Interrupt(Fault^.ContextRecord^, Code); Result := EXCEPTION_CONTINUE_EXECUTION
end;

function AddVectoredExceptionHandler(First: dword; Handler: CodePointer): Pointer; stdcall; external 'kernel32';

{ Memory is limited by the job that the program is started in. }
procedure KeepLimits;
begin
  AddVectoredExceptionHandler(1, @OnFault);
  DuplicateHandle(GetCurrentProcess, GetCurrentThread, GetCurrentProcess, @Main, 0, false, DUPLICATE_SAME_ACCESS);
  BeginThread(@Watch)
end;
{$endif}

initialization
  Assign(Requests, ''); Rewrite(Requests); Assign(Answers, ''); Reset(Answers);
  SetTextBuf(Output, Buffer);
  SetTextBuf(Input, Line);
  Redirect(Output, @WriteOut, @WriteOut); Redirect(StdOut, @WriteOut, @WriteOut); Redirect(Input, @ReadIn, nil);
  Needs := Receive; Step := Receive; ReadLn(Answers, Limit, Flood, MostMemory, LargestFile);
  Spare := GetMem(1 shl 20);
  ErrorProc := @OnError; KeepLimits; Arm
finalization
  Armed := false;
  if (Step = MainBlock) and (Needs <> 'load') then begin if not Reported then Answer end
  else if Needs <> 'run' then Report('exit', Callers(get_frame), '')
  else if not Reported then Send('"Done",[' + Number(ExitCode) + '],null,""')
end.
